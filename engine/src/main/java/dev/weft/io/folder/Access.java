package dev.weft.io.folder;

import static java.nio.file.attribute.PosixFilePermission.GROUP_EXECUTE;
import static java.nio.file.attribute.PosixFilePermission.GROUP_READ;
import static java.nio.file.attribute.PosixFilePermission.GROUP_WRITE;
import static java.nio.file.attribute.PosixFilePermission.OTHERS_EXECUTE;
import static java.nio.file.attribute.PosixFilePermission.OTHERS_READ;
import static java.nio.file.attribute.PosixFilePermission.OTHERS_WRITE;
import static java.nio.file.attribute.PosixFilePermission.OWNER_EXECUTE;
import static java.nio.file.attribute.PosixFilePermission.OWNER_READ;
import static java.nio.file.attribute.PosixFilePermission.OWNER_WRITE;

import dev.weft.io.file.DataPath;
import dev.weft.runtime.Reasons;
import dev.weft.runtime.ScriptError;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Who may use a file: what has to pass to one that replaces it, so that nobody new can read that. */
public record Access(Path model, PosixFileAttributes owners, Set<PosixFilePermission> permissions) {
    static final Set<PosixFilePermission> OWNER_ONLY = Set.of(OWNER_READ, OWNER_WRITE);

    /** For a folder, that of someone who uses all its files. Null if nothing is there, or files have no owners. */
    public static @Nullable Access of(Path path) throws IOException {
        PosixFileAttributeView view = Files.getFileAttributeView(path, PosixFileAttributeView.class);
        if (view == null || !Files.exists(path)) {
            return null;
        }
        PosixFileAttributes attributes = view.readAttributes();
        Set<PosixFilePermission> permissions = new HashSet<>(attributes.permissions());
        if (!attributes.isDirectory()) {
            return new Access(path, attributes, permissions);
        }
        permissions.remove(OWNER_EXECUTE);
        if (!permissions.remove(GROUP_EXECUTE)) {
            permissions.removeAll(Set.of(GROUP_READ, GROUP_WRITE));
        }
        if (!permissions.remove(OTHERS_EXECUTE)) {
            permissions.removeAll(Set.of(OTHERS_READ, OTHERS_WRITE));
        }
        Access access = new Access(path, attributes, permissions);
        for (Path part : Parts.entries(path)) {
            access = access.within(of(part));
        }
        return access;
    }

    /** Without what the other denies. */
    Access within(@Nullable Access other) {
        if (other == null) {
            return this;
        }
        Set<PosixFilePermission> both = new HashSet<>(permissions);
        both.retainAll(other.permissions);
        if (!owners.group().equals(other.owners.group())) {
            // Then anybody may be in the other's group, or outside it.
            if (!other.permissions.containsAll(Set.of(GROUP_READ, OTHERS_READ))) {
                both.removeAll(Set.of(GROUP_READ, OTHERS_READ));
            }
            both.removeAll(Set.of(GROUP_WRITE, OTHERS_WRITE));
        }
        return new Access(model, owners, both);
    }

    /**
     * With an access control list, the bits of the group are only a bound on its entries, and alone they would open the
     * file to the whole group. Java cannot see such a list, but carries it over to a copy.
     */
    boolean mayHaveList() {
        return permissions.contains(GROUP_READ) && !permissions.contains(OTHERS_READ) && Files.isRegularFile(model);
    }

    /** Makes an empty file that nobody new can open, at any moment. It can be written until it is {@link #giveTo given}. */
    void create(Path fresh) throws IOException {
        if (!mayHaveList()) {
            Files.createFile(fresh, PosixFilePermissions.asFileAttribute(OWNER_ONLY));
            return;
        }
        Path hidden = Files.createTempDirectory(fresh.getParent(), ".weft-");
        Path copy = hidden.resolve("copy");
        try {
            Files.setPosixFilePermissions(Files.copy(model, copy, StandardCopyOption.COPY_ATTRIBUTES), OWNER_ONLY);
            Files.move(Files.write(copy, new byte[0]), fresh);
        } finally {
            Files.deleteIfExists(copy);
            Files.delete(hidden);
        }
    }

    /** @throws ScriptError if this user may not give a file that owner or group */
    void giveTo(Path fresh, DataPath target) throws IOException {
        PosixFileAttributeView view =
                Files.getFileAttributeView(fresh, PosixFileAttributeView.class, LinkOption.NOFOLLOW_LINKS);
        PosixFileAttributes now = view.readAttributes();
        try {
            if (!now.group().equals(owners.group())) {
                view.setGroup(owners.group());
            }
            if (!now.owner().equals(owners.owner())) {
                view.setOwner(owners.owner());
            }
        } catch (FileSystemException e) {
            throw new ScriptError(
                    "cannot write " + target.name() + ": a new file cannot keep the owner "
                            + owners.owner().getName() + " and the group "
                            + owners.group().getName() + " (" + Reasons.of(e) + ")",
                    "write to another path, or delete the old file first if it may change hands");
        }
        view.setPermissions(permissions);
    }
}
