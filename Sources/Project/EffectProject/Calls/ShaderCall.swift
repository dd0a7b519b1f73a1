import EffectModel
import Support

/// An expression in a Swift file that makes a `Shader`. Whatever the source does not determine is nil.
package struct ShaderCall: Hashable, Sendable, Codable {
    /// What an argument stands for, where that is more than a number.
    package enum Meaning: Hashable, Sendable, Codable {
        case size
        /// `.boundingRect`, and the same rectangle made from the size.
        case bounds, writtenBounds
        /// Seconds since some moment, with the values that they can take.
        case time(ClosedRange<Float>)
        /// Seconds since 1970 or 2001.
        case date
    }

    /// One `Shader.Argument` of the call, or one argument of a generated factory.
    package struct Argument: Hashable, Sendable, Codable {
        package var type: ParameterType?
        package var place: SourcePlace
        package var value: WrittenValue?
        package var meaning: Meaning?
        /// A factory's.
        package var label: String?

        package init(type: ParameterType?, place: SourcePlace, value: WrittenValue? = nil, meaning: Meaning? = nil) {
            self.type = type
            self.place = place
            self.value = value
            self.meaning = meaning
        }
    }

    /// Where its parts are written, for edits.
    package struct Layout: Hashable, Sendable, Codable {
        /// Each identifier or string that gives the name. It is nil where the name is computed.
        package var names: [SourcePlace?] = []
        /// What is between its parentheses, argument by argument. Nil unless its arguments are written there.
        package var arguments: [TextRange]?
        /// Just inside the opening parenthesis.
        package var listStart: SourcePlace?

        package init() {}
    }

    /// A modifier, a shape style or a `compile(as:)` that the shader reaches.
    package struct Use: Hashable, Sendable, Codable {
        /// What applies the shader.
        package enum Form: Sendable, Codable {
            case modifier, canvasFilter, compilation
            /// The generated `shaderEffect`, which knows the kind and the offset.
            case generated
        }

        package var kind: EffectKind?
        package var place: SourcePlace
        package var form: Form
        package var maxSampleOffset: WrittenValue?
        package var offsetRange: TextRange?
        /// False if the shader is one of several that may arrive, so that this one may never.
        package var isCertain = true
        package var view = AppliedView()

        package init(kind: EffectKind?, place: SourcePlace, form: Form) {
            self.kind = kind
            self.place = place
            self.form = form
        }
    }

    /// Where the function is looked for.
    package enum Library: Hashable, Sendable, Codable {
        /// `ShaderLibrary.default`, which is the app's.
        case main
        /// That of the target that has this Swift file.
        case ofTarget(with: FilePath)
        /// One that these sources build, which is chosen at run time.
        case anyBundle
        /// One that may hold functions whose source is elsewhere, as one loaded from a URL does.
        case elsewhere
    }

    /// The Metal function's name, or the generated factory's.
    package var name: String?
    package var place: SourcePlace
    package var arguments: [Argument]?
    package var uses: [Use] = []
    package var library: Library
    /// False if its name is one of several, and may never meet these arguments.
    package var isCertain = true
    /// Whether no caller in these files gets to it with any name.
    package var isUnreached = false
    package var isFactory = false
    package var layout = Layout()

    package init(name: String?, place: SourcePlace, arguments: [Argument]?, library: Library) {
        self.name = name
        self.place = place
        self.arguments = arguments
        self.library = library
    }
}
