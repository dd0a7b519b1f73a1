// Rejected: a 2x2 matrix cannot be made from one four-component vector (specification 2.3.2).
#include <metal_stdlib>
using namespace metal;
#define V float2
[[stitchable]] half4 golfedVortex(V u, half4 c, V R, float T){
  V p=(u+u-R)/R.y;
  float4 o=0.;
  for(float i=1.;i<8.;i++){
    p=p*float2x2(cos(T*.1+length(p)+float4(0,11,33,0))); // error
    o+=(1.+sin(i+float4(0,1,2,0)))*.006/abs(p.y+.1*i-.4);
  }
  return half4(half3(o.rgb),1);
}
