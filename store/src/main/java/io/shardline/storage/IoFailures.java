package io.shardline.storage;

import static java.util.Objects.requireNonNull;

import io.shardline.failure.DamagedStoreException;
import io.shardline.failure.RefusedException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.util.Objects;
import java.util.Optional;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Builds readable messages for I/O failures; several of the JDK's carry only a path. */
public final class IoFailures {
  private IoFailures() {}

  public static UncheckedIOException of(String action, Object location, IOException cause) {
    return new UncheckedIOException(message(action, location, cause), cause);
  }

  /** For a file that an option names: the fault is in the request. */
  public static RefusedException unreadableOption(Object file, IOException cause) {
    return new RefusedException(message("read", file, cause), cause);
  }

  /** Marks a write failure as one that certainly left no file. */
  public static UncheckedIOException notWritten(UncheckedIOException failure) {
    return new UncheckedIOException(
        failure.getMessage(), new NotWrittenException(requireNonNull(failure.getCause())));
  }

  /** Files never change, so one that is shorter than the log says is damaged. */
  public static DamagedStoreException endsEarly(String location) {
    return new DamagedStoreException(location, "ends early");
  }

  public static DamagedStoreException missing(String location) {
    return new DamagedStoreException(location, "is missing", new NoSuchFileException(location));
  }

  public static UncheckedIOException replaced(String location) {
    return new UncheckedIOException(
        "The query outlasted the store's grace period, and upkeep has removed "
            + location
            + "; run it again, or raise the store's grace.",
        new NoSuchFileException(location));
  }

  /** The path of the missing file, if a missing file caused the failure. */
  public static Optional<String> missingFile(Throwable failure) {
    return Optional.ofNullable(ExceptionUtils.throwableOfType(failure, NoSuchFileException.class))
        .map(NoSuchFileException::getFile);
  }

  private static String message(String action, Object location, IOException cause) {
    return "Cannot " + action + " " + location + ": " + reason(cause) + ".";
  }

  static String reason(IOException cause) {
    if (cause instanceof NoSuchFileException) {
      return "there is no such file";
    } else if (cause instanceof AccessDeniedException) {
      return "permission denied";
    } else if (cause instanceof NotDirectoryException
        || cause instanceof FileAlreadyExistsException) {
      return "a file is in the way";
    } else if (cause instanceof FileSystemException failure && failure.getReason() != null) {
      return failure.getReason();
    }
    return Objects.requireNonNullElse(cause.getMessage(), cause.getClass().getSimpleName());
  }
}
