package io.shardline.inputs;

import static java.util.Objects.requireNonNull;

import io.shardline.failure.RefusedException;
import io.shardline.formats.Decoding;
import io.shardline.storage.IoFailures;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Turns the inputs of a command into files. Pipes are copied to temporary files, which closing
 * deletes.
 */
public final class InputFinder implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(InputFinder.class);

  /** Ctrl-C ends a pipe's writer too, and what that wrote last is still on its way. */
  private static final Executor AFTER_LAST_BYTES =
      CompletableFuture.delayedExecutor(500, TimeUnit.MILLISECONDS);

  private final CompletableFuture<Void> closed = new CompletableFuture<>();
  private final CompletableFuture<Void> stopped = new CompletableFuture<>();
  private final InputStream standardInput;

  private final List<Path> copies = new ArrayList<>();

  public InputFinder(InputStream standardInput) {
    this.standardInput = standardInput;
  }

  /**
   * Resolves files, folders, globs, and {@code -} for standard input. The store's own files are
   * excluded, even if it lies inside an input folder.
   */
  public FoundFiles find(List<String> inputs, Path store) {
    Set<InputFile> files = new LinkedHashSet<>();
    Set<String> problems = new LinkedHashSet<>();
    for (String input : inputs) {
      try {
        files.addAll(find(input, store, problems));
      } catch (IOException e) {
        throw new RefusedException(requireNonNull(failure(input, e).getMessage()), e);
      }
    }
    return new FoundFiles(List.copyOf(files), List.copyOf(problems));
  }

  /** Whether the input is standard input, or another pipe. */
  public static boolean isPipe(String input) {
    Path path = Path.of(input);
    return input.equals("-")
        || (Files.exists(path) && !Files.isRegularFile(path) && !Files.isDirectory(path));
  }

  /** Starts to read a pipe as it is written, and waits for its first line. */
  public Input follow(String input, Decoding decoding) {
    boolean isStandard = input.equals("-");
    Pipe pipe =
        Pipe.start(
            isStandard ? "stdin" : input,
            () ->
                decoding.asUtf8(
                    isStandard ? standardInput : Files.newInputStream(Path.of(input)), false));
    var unusedStop = stopped.thenRunAsync(pipe::end, AFTER_LAST_BYTES);
    var unusedEnd = closed.thenRun(pipe::end);
    PipeInput followed = new PipeInput(pipe, decoding);
    var unusedClose = closed.thenRun(followed::close);
    return followed;
  }

  /** Makes followed pipes end as if their writers had closed them. */
  public void stopFollowing() {
    stopped.complete(null);
  }

  /** Refuses a path that does not exist, unless it is a glob. */
  static void checkIsGlob(String input) {
    if (input.contains("://")) {
      throw new RefusedException(
          input
              + " is not a local file, folder or glob, or a Kafka topic, and only those can be"
              + " input.");
    }
    if (!Listing.isGlob(input)) {
      throw new RefusedException("There is no file or folder '" + input + "'.");
    }
  }

  @Override
  public void close() {
    closed.complete(null);
    for (Path copy : copies) {
      try {
        Files.deleteIfExists(copy);
      } catch (IOException e) {
        // The run may have committed, so this must not fail it.
        LOG.warn("The temporary file {} could not be deleted", copy, e);
      }
    }
  }

  private List<InputFile> find(String input, Path store, Set<String> problems) throws IOException {
    if (input.equals("-")) {
      return List.of(copy(standardInput, "stdin"));
    }
    Path path = Path.of(input);
    boolean exists = !input.isEmpty() && Files.exists(path);
    if (!exists) {
      checkIsGlob(input);
    } else if (isPipe(input)) {
      try (InputStream pipe = Files.newInputStream(path)) {
        return List.of(copy(pipe, input));
      }
    }
    Listing listing = new Listing(input, store);
    if (!listing.failures().isEmpty()) {
      // Refuse rather than skip: users may delete the input of a bounded run that succeeds.
      UncheckedIOException first = listing.failures().get(0);
      throw new RefusedException(requireNonNull(first.getMessage()), first);
    } else if (listing.files().isEmpty() && !exists) {
      throw new RefusedException("No file matches '" + input + "'.");
    }
    problems.addAll(listing.problems());
    return listing.files().stream().map(ListedFile::file).toList();
  }

  /** Copies a pipe to a file, because sampling and failover both read the input again. */
  private InputFile copy(InputStream pipe, String source) throws IOException {
    Path copy = Files.createTempFile("shardline-input-", null);
    copy.toFile().deleteOnExit();
    copies.add(copy);
    try (OutputStream out = Files.newOutputStream(copy)) {
      pipe.transferTo(out);
    }
    return new InputFile(copy, source, true);
  }

  private static UncheckedIOException failure(String input, IOException cause) {
    String location =
        cause instanceof FileSystemException failure && failure.getFile() != null
            ? failure.getFile()
            : input;
    return IoFailures.of("read", location, cause);
  }
}
