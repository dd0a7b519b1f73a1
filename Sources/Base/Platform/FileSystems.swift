#if os(Linux)
    import CStandard

    extension FilePath {
        /// The magic numbers of ext4, XFS, Btrfs, tmpfs, ramfs, overlayfs, ZFS, F2FS, bcachefs, SquashFS and EROFS.
        private static let localFileSystems: Set<UInt32> = [
            0xef53, 0x5846_5342, 0x9123_683e, 0x0102_1994, 0x8584_58f6, 0x794c_7630, 0x2fc1_2fc1, 0xf2f5_2010,
            0xca45_1a4e, 0x7371_7368, 0xe0f5_e1e2,
        ]

        /// Whether only this kernel can change it, so that inotify sees every change. FUSE, virtiofs, 9p and NFS are not.
        package var isOnLocalFileSystem: Bool {
            var status = statfs()
            return statfs(string, &status) != 0
                || Self.localFileSystems.contains(UInt32(truncatingIfNeeded: status.f_type))
        }
    }
#endif
