package dev.proef.runner.project;

import dev.proef.core.text.FileId;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/**
 * The recorded names of a project's files. Nothing that is recorded should name the machine, so a
 * name is relative to the project wherever it can be.
 */
public final class FileNames {
  private final Path root;
  private final Map<FileId, Path> paths = new HashMap<>();
  private final Map<Path, FileId> ids = new HashMap<>();

  private final Map<String, Path> directories = new HashMap<>();

  FileNames(Path root) {
    this.root = root;
  }

  /** The name of any file, loaded or not. */
  public FileId id(Path file) {
    FileId known = ids.get(file.normalize());
    return known != null ? known : new FileId(spell(file));
  }

  /** The absolute path of any name, loaded or not. */
  public Path path(FileId id) {
    Path known = paths.get(id);
    if (known != null) {
      return known;
    }
    // An asset is named after the file beside it, whose name may be relative to another directory.
    String name = id.path();
    int end = name.length();
    do {
      end = name.lastIndexOf('/', end - 1);
      Path directory = directories.get(name.substring(0, end + 1));
      if (directory != null) {
        return directory.resolve(name.substring(end + 1)).normalize();
      }
    } while (end >= 0);
    return root.resolve(name).normalize();
  }

  /** Names a file. One that is reached a second way keeps its first name. */
  FileId add(Path file, String spelling) {
    return ids.computeIfAbsent(
        file.normalize(),
        path -> {
          // From a subdirectory, a typed path may spell what a configured one does.
          FileId id = new FileId(spelling);
          FileId free = paths.containsKey(id) ? new FileId(slashed(path)) : id;
          paths.put(free, path);
          directories.put(free.sibling("").path(), Objects.requireNonNull(path.getParent()));
          return free;
        });
  }

  /** An absolute path relative to the project, if it lies inside. */
  String spell(Path absolute) {
    Path path = absolute.normalize();
    if (path.startsWith(root)) {
      return slashed(root.relativize(path));
    }
    try {
      Path realRoot = root.toRealPath();
      Path real = path.toRealPath();
      return slashed(real.startsWith(realRoot) ? realRoot.relativize(real) : path);
    } catch (IOException e) {
      return slashed(path);
    }
  }

  /** A path with {@code /} between its parts on every system, as names are recorded and shown. */
  public static String slashed(Object path) {
    return path.toString().replace(File.separatorChar, '/');
  }
}
