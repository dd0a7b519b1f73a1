/// How Metal spells what shaders from GLSL, Shadertoy and HLSL bring with them.
enum GLSLHabits {
    /// What to do about a name that Metal does not have.
    enum Cure {
        case rename(String)
        /// A function to put above the code, and what to know about it.
        case define(String, remark: String = "")
        case remove
        case rewrite(String)
    }

    static let qualifiers: Set = ["in", "out", "inout", "highp", "mediump", "lowp", "uniform", "varying"]

    private static let renamed = [
        "inversesqrt": "rsqrt", "dFdx": "dfdx", "dFdy": "dfdy", "ddx": "dfdx", "ddy": "dfdy", "roundEven": "rint",
        "lerp": "mix", "frac": "fract", "bitCount": "popcount", "bitfieldReverse": "reverse_bits",
        "floatBitsToUint": "as_type<uint>", "floatBitsToInt": "as_type<int>", "uintBitsToFloat": "as_type<float>",
        "intBitsToFloat": "as_type<float>", "discard": "discard_fragment()", "sampler2D": "texture2d<half>",
        "M_PI": "M_PI_F", "M_PI_2": "M_PI_2_F", "M_PI_4": "M_PI_4_F", "M_E": "M_E_F", "M_SQRT2": "M_SQRT2_F",
        "sinf": "sin", "cosf": "cos", "powf": "pow", "sqrtf": "sqrt", "fabsf": "fabs", "floorf": "floor",
        "fmodf": "fmod",
    ]

    private static let comparisons = [
        "lessThan": "<", "lessThanEqual": "<=", "greaterThan": ">", "greaterThanEqual": ">=", "equal": "==",
        "notEqual": "!=",
    ]

    /// The effect's argument that stands for each of Shadertoy's uniforms.
    private static let arguments = [
        "iTime": "float time", "iGlobalTime": "float time", "iFrame": "float time", "iTimeDelta": "float time",
        "iResolution": "float2 size", "iMouse": "float2 touch", "u_time": "float time", "u_resolution": "float2 size",
        "u_mouse": "float2 touch",
    ]

    static func cure(forUniform name: String) -> String? {
        if name.wholeMatch(of: /iChannel\d/) != nil {
            return "Metal has no uniforms, so sample a 'SwiftUI::Layer' or a 'texture2d<half>' argument of the effect"
        }
        return arguments[name].map {
            "Metal has no uniforms, so give the effect an argument '\($0)', and pass it on to the functions that need it"
        }
    }

    static func cure(for name: String) -> Cure? {
        if let spelling = renamed[name] ?? typeName(for: name) { return .rename(spelling) }
        if let symbol = comparisons[name] { return .rewrite("Metal compares vectors with 'a \(symbol) b'") }
        if let cure = cure(forUniform: name) { return .rewrite(cure) }
        switch name {
        case "mod":
            return .define(
                "template <class T, class U> T mod(T x, U y) { return x - y * metal::floor(x / y); }",
                remark: " as x - y * floor(x / y), since 'fmod' differs for a negative x")
        case "radians": return .define("template <class T> T radians(T angle) { return angle * (M_PI_F / 180); }")
        case "degrees": return .define("template <class T> T degrees(T angle) { return angle * (180 / M_PI_F); }")
        case "swap": return .define("template <class T> void swap(thread T &a, thread T &b) { T c = a; a = b; b = c; }")
        case "in", "highp", "mediump", "lowp": return .remove
        case "out", "inout": return .rewrite("Metal passes it by reference, as in 'thread float2 &p'")
        case "uniform", "varying", "attribute": return .rewrite("make it an argument of the effect")
        case "precision": return .rewrite("remove the line, and choose 'half' or 'float' for each variable")
        case "inverse": return .rewrite("Metal has none, so write one, or use 'transpose' for a rotation")
        case "mul": return .rewrite("Metal multiplies matrices with '*'")
        case "texture", "texture2D", "textureLod", "tex2D", "texelFetch":
            return .rewrite("use 'layer.sample(position)', in points, or 'image.sample(aSampler, uv)'")
        case "gl_FragCoord", "fragCoord": return .rewrite("use the effect's first argument, whose y runs down")
        case "gl_FragColor", "fragColor": return .rewrite("return the colour as a 'half4'")
        default: return nil
        }
    }

    private static func typeName(for name: String) -> String? {
        if let vector = name.wholeMatch(of: /([iub]?)vec([234])/) {
            return (["i": "int", "u": "uint", "b": "bool"][vector.1] ?? "float") + vector.2
        }
        return name.wholeMatch(of: /mat([234])(?:x([234]))?/).map { "float\($0.1)x\($0.2 ?? $0.1)" }
    }
}
