import CommandSupport
import TestSupport
import Testing

/// Each fault is only just large enough for a finding, and shows only in a picture that is first drawn in part.
struct SubsampleTests {
    let shell: Shell

    init() throws { shell = try Shell() }

    @Test(arguments: [[0, 0, 30, 30], [371, 183, 29, 29], [0, 77, 400, 3], [211, 0, 3, 400], [130, 301, 110, 8]])
    func aSmallFaultIsFoundWhereverItLies(box: [Int]) throws {
        let corner = "float2(\(box[0]), \(box[1]))"
        let isIn = "t > 13 && t < 14 && all(p > \(corner) && p < \(corner) + float2(\(box[2]), \(box[3])))"
        func fill(_ name: String, _ red: String) -> String {
            "half4 \(name)(float2 p, float time) { float t = time, unset, pair[2] = {p.x / 400, 0}; bool in = \(isIn); "
                + "return half4(\(red), p.y / 400, 0, 1); }"
        }
        try shell.write(
            "app/A.metal", fill("root", "sqrt(in ? -t : t)"), fill("index", "pair[in ? 2 : 0]"),
            fill("garbage", "in ? unset : 0"), fill("sound", "in ? 1 : 0"))
        #expect(
            try shell.check("--no-catalog").faults == [
                "garbage unset-variable", "index out-of-bounds", "root not-finite",
            ])
    }

    @Test func aLoopThatNeverEndsAtOnePixelIsFound() throws {
        try shell.write(
            "app/A.metal",
            """
            half4 stuck(float2 p, float time) {
                float step = time > 13 && all(floor(p) == float2(390, 0)) ? 0 : 1, x = 0;
                while (x < 3) x += step;
                return half4(x * p.x / 1200, 0, 0, 1);
            }
            """)
        #expect(try shell.check("--no-catalog").faults == ["stuck warm-failed"])
    }

    @Test func aParamThatChangesOnePixelIsNotIdle() throws {
        try shell.write(
            "app/A.metal",
            "half4 spot(float2 p, float red) { return half4(all(floor(p) == float2(390, 0)) ? red : 0, 0, 0, 1); }")
        try shell.catalogue(["spot": ("fill", "parameters: [{name: 'red', default: 0.5, min: 0, max: 1}]")])
        #expect(try shell.check("").faults.isEmpty)
    }
}
