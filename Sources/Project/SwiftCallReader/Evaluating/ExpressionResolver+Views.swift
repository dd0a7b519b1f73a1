import EffectProject
import SwiftSyntax

/// Reads the chain of modifiers around an effect.
extension ExpressionResolver {
    /// UIKit or AppKit draws these on every platform.
    private static let platformViews: Set<String?> = [
        "ScrollView", "List", "Form", "Table", "TextField", "SecureField", "TextEditor", "NavigationStack",
        "NavigationView",
        "NavigationSplitView", "TabView", "Map", "VideoPlayer",
    ]
    private static let representables: Set = [
        "UIViewRepresentable", "UIViewControllerRepresentable", "NSViewRepresentable", "NSViewControllerRepresentable",
    ]
    private static let stacks: Set<String?> = ["VStack", "HStack", "ZStack", "Group"]
    /// Rounded corners are too little of a view to count.
    private static let opaqueViews: Set<String?> = [
        "Rectangle", "RoundedRectangle", "LinearGradient", "RadialGradient", "AngularGradient", "MeshGradient",
    ]
    private static let shapes: Set<String?> = ["Circle", "Ellipse", "Capsule", "Path"]
    /// The modifiers that change neither a view's size nor what it covers.
    private static let neutralModifiers: Set<String?> = [
        "resizable", "drawingGroup", "compositingGroup", "layoutPriority", "id", "font", "animation", "onAppear",
        "onChange",
        "onTapGesture", "gesture", "allowsHitTesting", "contentShape", "overlay", "zIndex",
    ]
    private static let sizingModifiers: Set<String?> = [
        "frame", "aspectRatio", "scaledToFit", "scaledToFill", "ignoresSafeArea", "edgesIgnoringSafeArea",
    ]
    private static let clips: Set<String?> = ["clipShape", "clipped", "mask", "cornerRadius"]
    private static let screenFillers: Set<String?> = ["ignoresSafeArea", "edgesIgnoringSafeArea"]

    /// The view that `modifier` is applied to.
    func view(under modifier: Origin) -> AppliedView {
        let all = chains(endingIn: modifier.base ?? modifier.implicit("self"), length: 0).prefix(16).map {
            view(made: $0, for: modifier)
        }
        guard var view = all.first else { return AppliedView() }
        if all.contains(where: { $0.size != view.size }) { view.size = nil }
        if all.contains(where: { $0.isOpaque != view.isOpaque }) {
            view.isOpaque = all.contains { $0.isOpaque == false } ? false : nil
        }
        view.isClipped = all.allSatisfy(\.isClipped)
        view.platformView = all.lazy.compactMap(\.platformView).first
        return view
    }

    /// Each way to the view: its modifiers, last first, and then the view that they start from.
    private func chains(endingIn start: Origin, length: Int) -> [[Origin]] {
        origins(of: start).flatMap { origin -> [[Origin]] in
            // A modifier's `content` is what its `modifier(...)` is called on.
            if origin.isUnknown, origin.type == "Content", length < 64,
                case let outer = receivers(ofModifierAround: start), !outer.isEmpty
            {
                return outer.flatMap { chains(endingIn: $0, length: length + 8) }
            }
            guard origin.call != nil, let base = origin.base, length < 64,
                base.name?.first?.isUppercase != true || base.call != nil
            else { return [[origin]] }
            return chains(endingIn: origin.step(into: base), length: length + 1).map { [origin] + $0 }
        }
    }

    private func receivers(ofModifierAround content: Origin) -> [Origin] {
        origins(of: content.implicit("self")).map { instance in
            let call = instance.expression.parent?.parent?.parent?.as(FunctionCallExprSyntax.self).map {
                instance.part($0)
            }
            guard let call, call.name == "modifier" else { return instance.unknown(as: nil) }
            let receiver = call.base ?? call.implicit("self")
            return receiver.step(
                to: receiver.expression, as: nil,
                isFixed: Guard.all(before: call.place, within: nil).isEmpty || receiver.call != nil)
        }
    }

    private func view(made chain: [Origin], for modifier: Origin) -> AppliedView {
        let (earlier, root) = (chain.dropLast(), chain.last!)
        let later = laterModifiers(than: modifier)
        var view = AppliedView()
        let isColor = root.base?.name == "Color" || root.name == "Color"
        let isFlexible =
            isColor || Self.opaqueViews.contains(root.name) || Self.shapes.contains(root.name)
            || earlier.contains { $0.name == "resizable" }
        func frame(in modifiers: some Sequence<Origin>) -> Origin? {
            modifiers.first {
                !Self.neutralModifiers.contains($0.name) && !Self.clips.contains($0.name)
                    && !["fill", "foregroundStyle", "background", "opacity"].contains($0.name)
                    && $0.name?.hasSuffix("Effect") != true
            }
        }
        view.size = (frame(in: earlier) ?? (isFlexible ? frame(in: later) : nil)).flatMap(size(ofFrame:))
        view.isOpaque = isOpaque(root, isColor: isColor, under: earlier)
        // Padding leaves room for what is drawn outside the content.
        view.isClipped =
            later.contains { Self.clips.contains($0.name) }
            || (earlier + later).contains { Self.screenFillers.contains($0.name) }
            || earlier.contains { $0.name == "padding" }
        // A caller's view may never get past a condition on the way.
        let isWrittenHere = root.place.ancestors.contains(modifier.place)
        if isWrittenHere || root.isFixed && Guard.all(before: modifier.place, within: nil).isEmpty {
            view.platformView = platformView(in: root, depth: 0)
        }
        return view
    }

    /// The modifiers that follow one, those after a closure such as `visualEffect`'s included.
    private func laterModifiers(than modifier: Origin) -> [Origin] {
        var later: [Origin] = []
        var node = Syntax(modifier.expression)
        while true {
            if let call = node.parent?.as(MemberAccessExprSyntax.self)?.parent?.as(FunctionCallExprSyntax.self) {
                later.append(modifier.part(call))
                node = Syntax(call)
            } else if let closure = node.parent?.parent?.parent?.as(ClosureExprSyntax.self),
                let call = closure.parent?.as(FunctionCallExprSyntax.self),
                ["visualEffect", "TimelineView", "GeometryReader", "keyframeAnimator"].contains(call.name)
            {
                node = Syntax(call)
            } else {
                return later
            }
        }
    }

    private func size(ofFrame frame: Origin) -> SIMD2<Float>? {
        guard frame.name == "frame", let call = frame.call,
            let sides = NumericValue(
                joining: ["width", "height"].map {
                    call.arguments[label: $0].flatMap { number(frame.part($0, as: "Double")) }
                }),
            sides.isFixed, sides.values.allSatisfy((1...4096).contains)
        else { return nil }
        return SIMD2(sides.values.map { Float($0.rounded(.up)) })
    }

    /// A photo is taken to be opaque, and a symbol not.
    private func isOpaque(_ root: Origin, isColor: Bool, under modifiers: ArraySlice<Origin>) -> Bool? {
        func isSolid(_ color: Origin) -> Bool? {
            self.color(color.part(color.expression, as: "Color")).map { $0.values[3] == 1 }
        }
        var answer: Bool? =
            switch root.name {
            case _ where isColor: isSolid(root) ?? (root.name == "opacity" ? false : true)
            case "Image": root.call?.arguments.labels.first != "systemName"
            case "Text", "Label": false
            case let name: Self.opaqueViews.contains(name) ? true : Self.shapes.contains(name) ? false : nil
            }
        for modifier in modifiers.reversed()
        where !Self.neutralModifiers.contains(modifier.name) && !Self.sizingModifiers.contains(modifier.name) {
            let isSolid = modifier.arguments.first.flatMap(isSolid)
            switch modifier.name {
            case "background": answer = answer == true || isSolid == true && modifier.arguments.count == 1 ? true : nil
            case "fill", "foregroundStyle", "foregroundColor": answer = isSolid == false ? false : answer
            case "cornerRadius": break
            case "clipShape" where ["RoundedRectangle", "Rectangle", "rect"].contains(modifier.arguments.first?.name):
                break
            case "clipShape", "mask", "padding", "opacity", "blur", "stroke": answer = false
            default: answer = modifier.name == "clipped" ? answer : nil
            }
        }
        return answer
    }

    /// Looks into stacks, and into the bodies of the user's own views.
    private func platformView(in view: Origin, depth: Int) -> String? {
        guard let call = view.call, depth < 8 else { return nil }
        var inside: [ExprSyntax] = []
        if let type = ownType(of: view), index.declaration(ofType: type, from: call) != nil {
            if index.inherits(type, fromOneOf: Self.representables) { return type }
            if case .computed(let body) = index.members(named: "body", of: type, from: call).first?.kind {
                inside = body.expressions
            }
        } else if Self.platformViews.contains(view.name) {
            return view.name
        } else if Self.stacks.contains(view.name) {
            inside = call.trailingClosure?.statements.expressions ?? []
        }
        return inside.lazy.compactMap { self.chains(endingIn: Origin($0), length: 0).first?.last }.compactMap {
            self.platformView(in: $0, depth: depth + 1)
        }.first
    }
}
