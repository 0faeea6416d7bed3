package io.shardline.inputs;

import static java.util.Objects.requireNonNull;

import io.shardline.failure.RefusedException;
import io.shardline.storage.IoFailures;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.nio.file.FileSystems;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Turns the inputs of a command into files. Pipes are copied to temporary files, which closing
 * deletes.
 */
public final class InputFinder implements AutoCloseable {
  private static final Pattern GLOB = Pattern.compile("[*?\\[{]");

  private final InputStream standardInput;

  private final List<Path> copies = new ArrayList<>();

  public InputFinder(InputStream standardInput) {
    this.standardInput = standardInput;
  }

  /**
   * Each input is a file, a folder, a glob, or {@code -} for standard input. The store's own files
   * are never input, even if it lies in a folder that is.
   */
  public List<InputFile> find(List<String> inputs, Path store) {
    Set<InputFile> files = new LinkedHashSet<>();
    for (String input : inputs) {
      try {
        files.addAll(find(input, store));
      } catch (IOException e) {
        throw refusal(failure(input, e));
      } catch (UncheckedIOException e) {
        throw refusal(e);
      }
    }
    return List.copyOf(files);
  }

  /** The files that a path or a glob stands for now, if any. */
  static List<InputFile> present(String input, Path store) {
    Path path = Path.of(input);
    try {
      List<Path> starts =
          Files.exists(path)
              ? List.of(path)
              : GLOB.matcher(input).find() ? matches(path) : List.of();
      List<InputFile> files = new ArrayList<>();
      for (Path start : starts) {
        files.addAll(filesIn(start, store));
      }
      return files;
    } catch (IOException e) {
      throw failure(input, e);
    } catch (UncheckedIOException e) {
      throw failure(input, requireNonNull(e.getCause()));
    }
  }

  /** Refuses the name of something that is not there, unless it is a glob. */
  static void checkIsGlob(String input) {
    if (input.contains("://")) {
      throw new RefusedException(
          input
              + " is not a local file, folder or glob, or a Kafka topic, and only those can be"
              + " input.");
    }
    if (!GLOB.matcher(input).find()) {
      throw new RefusedException("There is no file or folder '" + input + "'.");
    }
  }

  @Override
  public void close() {
    for (Path copy : copies) {
      try {
        Files.deleteIfExists(copy);
      } catch (IOException e) {
        throw IoFailures.of("delete", copy, e);
      }
    }
  }

  private List<InputFile> find(String input, Path store) throws IOException {
    if (input.equals("-")) {
      return List.of(copy(standardInput, "stdin"));
    }
    Path path = Path.of(input);
    if (!input.isEmpty() && Files.exists(path)) {
      if (Files.isRegularFile(path) || Files.isDirectory(path)) {
        return present(input, store);
      }
      try (InputStream pipe = Files.newInputStream(path)) {
        return List.of(copy(pipe, input));
      }
    }
    checkIsGlob(input);
    List<InputFile> files = present(input, store);
    if (files.isEmpty()) {
      throw new RefusedException("No file matches '" + input + "'.");
    }
    return files;
  }

  private static List<Path> matches(Path glob) throws IOException {
    int literal = 0;
    while (!GLOB.matcher(glob.getName(literal).toString()).find()) {
      literal++;
    }
    Path start = glob.isAbsolute() ? requireNonNull(glob.getRoot()) : Path.of(".");
    Path folder = literal == 0 ? start : start.resolve(glob.subpath(0, literal));
    Path pattern = glob.subpath(literal, glob.getNameCount());
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    PathMatcher matcher = matcher(pattern.toString());
    int depth = pattern.toString().contains("**") ? Integer.MAX_VALUE : pattern.getNameCount();
    return walk(folder, depth, isHidden(pattern)).stream()
        .filter(path -> !path.equals(folder) && matcher.matches(folder.relativize(path)))
        .toList();
  }

  private static PathMatcher matcher(String glob) {
    try {
      // As in shells, **/ also stands for no folder at all.
      return FileSystems.getDefault().getPathMatcher("glob:" + glob.replace("**/", "{**/,}"));
    } catch (IllegalArgumentException e) {
      throw new RefusedException("'" + glob + "' is neither a file nor a valid glob.", e);
    }
  }

  private static List<InputFile> filesIn(Path fileOrFolder, Path store) throws IOException {
    return walk(fileOrFolder, Integer.MAX_VALUE, false).stream()
        .filter(Files::isRegularFile)
        .map(file -> file.toAbsolutePath().normalize())
        .filter(file -> !file.startsWith(store))
        .map(file -> new InputFile(file, file.toString(), false))
        .toList();
  }

  private static List<Path> walk(Path start, int depth, boolean withHidden) throws IOException {
    try (Stream<Path> paths = Files.walk(start, depth, FileVisitOption.FOLLOW_LINKS)) {
      return paths
          .filter(path -> withHidden || !isHidden(start.relativize(path)))
          .sorted()
          .toList();
    }
  }

  private static boolean isHidden(Path relative) {
    return IntStream.range(0, relative.getNameCount())
        .anyMatch(index -> relative.getName(index).toString().startsWith("."));
  }

  /**
   * A run samples its input before it reads it, and reads it again after a failover; a pipe allows
   * neither.
   */
  private InputFile copy(InputStream pipe, String source) throws IOException {
    Path copy = Files.createTempFile("shardline-input-", null);
    copy.toFile().deleteOnExit();
    copies.add(copy);
    try (OutputStream out = Files.newOutputStream(copy)) {
      pipe.transferTo(out);
    }
    return new InputFile(copy, source, true);
  }

  private static RefusedException refusal(UncheckedIOException failure) {
    return new RefusedException(requireNonNull(failure.getMessage()), failure);
  }

  private static UncheckedIOException failure(String input, IOException cause) {
    String location =
        cause instanceof FileSystemException failure && failure.getFile() != null
            ? failure.getFile()
            : input;
    return IoFailures.of("read", location, cause);
  }
}
