// Accepted: a float takes ++, a for clause takes commas, and a scalar widens to a vector (C++14 5.2.6, 5.18).
#include <metal_stdlib>
using namespace metal;
#define F float
#define L length
[[stitchable]] half4 golfedEmbers(float2 u,half4 c,float2 R,F T){
  float4 O=0;
  float3 p;
  for(F i=0,z=.1,d=0;i++<3e1;z+=d,O+=(1.1+cos(z+float4(0,1,2,0)))/d)
    p=z*normalize(float3(u+u-R,R.y)),
    p.z+=T,
    p+=.4*sin(p.yzx*2.+T),
    d=.02+.3*abs(L(cos(p))-1.);
  O=O/(O+4e2);
  return O.a=1,half4(O);
}
