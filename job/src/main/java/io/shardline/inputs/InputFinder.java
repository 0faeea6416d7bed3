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
  private final Path store;
  private final List<Path> copies = new ArrayList<>();

  /** The store's own files are never input, even if it lies in a folder that is. */
  public InputFinder(InputStream standardInput, Path store) {
    this.standardInput = standardInput;
    this.store = store;
  }

  /** Each input is a file, a folder, a glob, or {@code -} for standard input. */
  public List<InputFile> find(List<String> inputs) {
    Set<InputFile> files = new LinkedHashSet<>();
    for (String input : inputs) {
      try {
        files.addAll(find(input));
      } catch (IOException e) {
        throw refusal(input, e);
      } catch (UncheckedIOException e) {
        throw refusal(input, requireNonNull(e.getCause()));
      }
    }
    return List.copyOf(files);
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

  private List<InputFile> find(String input) throws IOException {
    if (input.equals("-")) {
      return List.of(copy(standardInput, "stdin"));
    }
    Path path = Path.of(input);
    if (!input.isEmpty() && Files.exists(path)) {
      if (Files.isRegularFile(path) || Files.isDirectory(path)) {
        return filesIn(path);
      }
      try (InputStream pipe = Files.newInputStream(path)) {
        return List.of(copy(pipe, input));
      }
    }
    if (input.contains("://")) {
      throw new RefusedException(
          input + " is not a local file, folder or glob, and only those can be input.");
    }
    if (!GLOB.matcher(input).find()) {
      throw new RefusedException("There is no file or folder '" + input + "'.");
    }
    List<InputFile> files = new ArrayList<>();
    for (Path match : matches(path)) {
      files.addAll(filesIn(match));
    }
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

  private List<InputFile> filesIn(Path fileOrFolder) throws IOException {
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

  private static RefusedException refusal(String input, IOException cause) {
    String location =
        cause instanceof FileSystemException failure && failure.getFile() != null
            ? failure.getFile()
            : input;
    return new RefusedException(
        requireNonNull(IoFailures.of("read", location, cause).getMessage()), cause);
  }
}
