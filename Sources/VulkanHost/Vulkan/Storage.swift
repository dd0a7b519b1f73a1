import CVulkan
import StitchFXHost

/// Where memory should be.
enum Placement {
    case device, upload, readback

    /// Sets of flags, from the best to the one that Vulkan promises.
    fileprivate var wishes: [VkMemoryPropertyFlags] {
        let coherent = flags(VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT, VK_MEMORY_PROPERTY_HOST_COHERENT_BIT)
        let cached = flags(VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT, VK_MEMORY_PROPERTY_HOST_CACHED_BIT)
        return switch self {
        case .device: [flags(VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT), 0]
        case .upload: [coherent]
        case .readback: [cached | coherent, cached, coherent]
        }
    }
}

extension Device {
    fileprivate func allocate(_ needs: VkMemoryRequirements, _ placement: Placement) throws -> DeviceObject {
        let allowed = memoryTypes.indices.filter { needs.memoryTypeBits >> $0 & 1 == 1 }
        let types = placement.wishes.compactMap { wish in allowed.first { memoryTypes[$0] & wish == wish } }
        guard let type = types.first else { throw adapter.unfit("has no memory that the host can reach") }
        let info = VkMemoryAllocateInfo(
            sType: VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, pNext: nil, allocationSize: needs.size,
            memoryTypeIndex: UInt32(type))
        let memory = try make("room for \(needs.size >> 20) MiB", info, vk.vkAllocateMemory) { [self] in
            vk.vkFreeMemory($0, $1, $2)
            heldByteCount.subtract(Int(needs.size), ordering: .relaxed)
        }
        allocationCount.add(1, ordering: .relaxed)
        heldByteCount.add(Int(needs.size), ordering: .relaxed)
        return memory
    }
}

/// Bytes with memory of their own, which stay mapped unless they are placed on the device.
final class Buffer: @unchecked Sendable {
    let byteCount: Int
    private(set) var start: UnsafeMutableRawPointer!
    private let buffer: DeviceObject
    private let memory: DeviceObject

    var handle: VkBuffer? { buffer.handle }

    init(byteCount: Int, _ placement: Placement, on device: Device) throws {
        var info = VkBufferCreateInfo()
        info.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO
        info.size = VkDeviceSize(byteCount)
        info.usage = flags(VK_BUFFER_USAGE_TRANSFER_SRC_BIT, VK_BUFFER_USAGE_TRANSFER_DST_BIT)
        if placement == .device {
            info.usage |= flags(VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT)
        }
        self.byteCount = byteCount
        buffer = try device.make("a buffer", info, vk.vkCreateBuffer, vk.vkDestroyBuffer)
        var needs = VkMemoryRequirements()
        vk.vkGetBufferMemoryRequirements(device.handle, buffer.handle, &needs)
        memory = try device.allocate(needs, placement)
        try check(vk.vkBindBufferMemory(device.handle, buffer.handle, memory.handle, 0), "place a buffer")
        if placement != .device {
            try check(vk.vkMapMemory(device.handle, memory.handle, 0, VK_WHOLE_SIZE, 0, &start), "map a buffer")
        }
    }

    /// Before the device writes, so that nothing left in the host's caches can land on top later.
    func flush() throws { try check(vk.vkFlushMappedMemoryRanges(memory.device.handle, 1, [range]), "flush a buffer") }

    /// Before the host reads what the device wrote.
    func invalidate() throws {
        try check(vk.vkInvalidateMappedMemoryRanges(memory.device.handle, 1, [range]), "read a buffer")
    }

    private var range: VkMappedMemoryRange {
        VkMappedMemoryRange(
            sType: VK_STRUCTURE_TYPE_MAPPED_MEMORY_RANGE, pNext: nil, memory: memory.handle, offset: 0,
            size: VK_WHOLE_SIZE)
    }
}

/// A picture on the device, in optimal tiling.
final class Image {
    struct Shape: Hashable {
        let width: Int
        let height: Int
        /// Whether the transfer queue uses it too.
        var isReadBack = false

        var extent: VkExtent3D { VkExtent3D(width: UInt32(width), height: UInt32(height), depth: 1) }
        /// As a `Picture` lays it out.
        var byteCount: Int { Picture.stride(forWidth: width) * height }
    }

    static let whole = VkImageSubresourceRange(
        aspectMask: flags(VK_IMAGE_ASPECT_COLOR_BIT), baseMipLevel: 0, levelCount: 1, baseArrayLayer: 0, layerCount: 1)

    let shape: Shape
    let view: DeviceObject
    /// As the commands recorded so far leave it.
    var layout = VK_IMAGE_LAYOUT_UNDEFINED
    private let image: DeviceObject
    private let memory: DeviceObject

    var handle: VkImage? { image.handle }

    init(_ shape: Shape, on device: Device) throws {
        self.shape = shape
        image = try Arena.with { arena in
            var info = VkImageCreateInfo()
            info.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO
            info.imageType = VK_IMAGE_TYPE_2D
            info.format = VK_FORMAT_R8G8B8A8_UNORM
            info.extent = shape.extent
            (info.mipLevels, info.arrayLayers, info.samples) = (1, 1, VK_SAMPLE_COUNT_1_BIT)
            info.tiling = VK_IMAGE_TILING_OPTIMAL
            info.usage = flags(
                VK_IMAGE_USAGE_SAMPLED_BIT, VK_IMAGE_USAGE_STORAGE_BIT, VK_IMAGE_USAGE_TRANSFER_SRC_BIT,
                VK_IMAGE_USAGE_TRANSFER_DST_BIT)
            if shape.isReadBack && device.transfer.family != device.compute.family {
                info.sharingMode = VK_SHARING_MODE_CONCURRENT
                info.queueFamilyIndexCount = 2
                info.pQueueFamilyIndices = arena([device.compute.family, device.transfer.family])
            }
            return try device.make("an image", info, vk.vkCreateImage, vk.vkDestroyImage)
        }
        var needs = VkMemoryRequirements()
        vk.vkGetImageMemoryRequirements(device.handle, image.handle, &needs)
        memory = try device.allocate(needs, .device)
        try check(vk.vkBindImageMemory(device.handle, image.handle, memory.handle, 0), "place an image")
        let info = VkImageViewCreateInfo(
            sType: VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO, pNext: nil, flags: 0, image: image.handle,
            viewType: VK_IMAGE_VIEW_TYPE_2D, format: VK_FORMAT_R8G8B8A8_UNORM, components: VkComponentMapping(),
            subresourceRange: Self.whole)
        view = try device.make("an image's view", info, vk.vkCreateImageView, vk.vkDestroyImageView)
    }

    /// Lets its next use forget the pixels.
    func discard() { layout = VK_IMAGE_LAYOUT_UNDEFINED }
}
