package io.shardline.s3;

import io.shardline.failure.RefusedException;
import io.shardline.memory.SharedThreads;
import io.shardline.storage.IoFailures;
import io.shardline.storage.Storage;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.CommonPrefix;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Request;
import software.amazon.awssdk.services.s3.model.S3Object;
import software.amazon.awssdk.utils.DateUtils;

/**
 * The objects under one prefix of a bucket. The SDK retries throttling, time-outs and server
 * errors.
 */
final class S3Storage implements Storage {
  private static final String PROBE = ".conditional-writes";
  private static final int RANGE_NOT_SATISFIABLE = 416;

  /** Shared, because a server opens its stores again and again. */
  private static final Executor THREADS = SharedThreads.onDemand("shardline-s3");

  private final S3Client s3;
  private final String bucket;
  private final String prefix;
  private final Semaphore freeRequests = new Semaphore(REQUESTS_AT_ONCE, true);
  private volatile boolean conditionsHold;

  /** The prefix is empty or ends in a slash. */
  S3Storage(S3Client s3, String bucket, String prefix) {
    this.s3 = s3;
    this.bucket = bucket;
    this.prefix = prefix;
  }

  @Override
  public String locate(String path) {
    return ("s3://" + bucket + "/" + prefix + path).replaceFirst("/$", "");
  }

  /** The SDK's retry of a successful PUT also gets a 412, so a 412 is checked by content. */
  @Override
  public boolean createIfAbsent(String path, byte[] content) {
    try {
      checkConditions();
    } catch (UncheckedIOException e) {
      throw IoFailures.notWritten(e);
    }
    return putIfAbsent(path, content)
        || read(path).filter(stored -> Arrays.equals(stored, content)).isPresent();
  }

  @Override
  public void replace(String path, byte[] content) {
    RequestBody body = RequestBody.fromBytes(content);
    call("write", path, () -> s3.putObject(put -> put.bucket(bucket).key(prefix + path), body));
  }

  @Override
  public OutputStream create(String path) {
    checkConditions();
    return new Upload(s3, bucket, prefix + path, locate(path));
  }

  @Override
  public Optional<byte[]> read(String path) {
    return find(path, () -> get(path, null));
  }

  @Override
  public byte[] read(String path, long offset, int length) {
    String range = "bytes=" + offset + "-" + (offset + length - 1);
    byte[] bytes = call("read", path, () -> get(path, range));
    if (bytes.length != length) {
      throw IoFailures.endsEarly(locate(path));
    }
    return bytes;
  }

  @Override
  public OptionalLong size(String path) {
    return find(path, () -> s3.headObject(head -> head.bucket(bucket).key(prefix + path)))
        .map(head -> OptionalLong.of(head.contentLength()))
        .orElse(OptionalLong.empty());
  }

  @Override
  public List<String> list(String folder) {
    return listAfter(folder, "");
  }

  @Override
  public List<String> listAfter(String folder, String name) {
    String parent = folder.isEmpty() ? prefix : prefix + folder + "/";
    ListObjectsV2Request request =
        ListObjectsV2Request.builder()
            .bucket(bucket)
            .prefix(parent)
            .delimiter("/")
            .startAfter(name.isEmpty() ? null : parent + name)
            .build();
    return call(
        "list",
        folder,
        () ->
            s3.listObjectsV2Paginator(request).stream()
                .flatMap(
                    page ->
                        Stream.concat(
                            page.contents().stream().map(S3Object::key),
                            page.commonPrefixes().stream().map(CommonPrefix::prefix)))
                .map(key -> key.substring(parent.length()).replaceFirst("/$", ""))
                .filter(found -> found.compareTo(name) > 0)
                .sorted()
                .toList());
  }

  /** S3 has no folders, but some compatible servers do. The empty path removes a leftover probe. */
  @Override
  public void delete(String path) {
    if (path.isEmpty()) {
      if (list("").equals(List.of(PROBE))) {
        delete(PROBE);
      }
    } else {
      call(
          "delete",
          path,
          () -> s3.deleteObject(delete -> delete.bucket(bucket).key(prefix + path)));
    }
  }

  @Override
  public Optional<Instant> now(String folder) {
    ListObjectsV2Request request =
        ListObjectsV2Request.builder()
            .bucket(bucket)
            .prefix(prefix + folder + "/")
            .maxKeys(1)
            .build();
    return call("list", folder, () -> s3.listObjectsV2(request))
        .sdkHttpResponse()
        .firstMatchingHeader("Date")
        .map(DateUtils::parseRfc1123Date);
  }

  @Override
  public boolean isRemote() {
    return true;
  }

  /** Refuses a server that ignores If-None-Match, on which racing commits would be lost. */
  private void checkConditions() {
    if (!conditionsHold && putIfAbsent(PROBE, new byte[1]) && putIfAbsent(PROBE, new byte[1])) {
      delete(PROBE);
      throw new RefusedException(
          "The server of "
              + locate("")
              + " ignores If-None-Match, so commits to it could overwrite each other; write to one"
              + " that has conditional writes.");
    }
    conditionsHold = true;
  }

  private byte[] get(String path, @Nullable String range) {
    return s3.getObjectAsBytes(get -> get.bucket(bucket).key(prefix + path).range(range))
        .asByteArrayUnsafe();
  }

  private boolean putIfAbsent(String path, byte[] content) {
    try {
      s3.putObject(
          put -> put.bucket(bucket).key(prefix + path).ifNoneMatch("*"),
          RequestBody.fromBytes(content));
      return true;
    } catch (SdkException e) {
      if (S3Failures.hasStatus(e, HttpURLConnection.HTTP_PRECON_FAILED)) {
        return false;
      }
      UncheckedIOException failure = S3Failures.of("write", locate(path), e);
      // After a retry, the first attempt may have been carried out.
      boolean refused =
          S3Failures.hasStatus(e, HttpURLConnection.HTTP_FORBIDDEN)
              && Objects.equals(e.numAttempts(), 1);
      throw refused ? IoFailures.notWritten(failure) : failure;
    }
  }

  private <T> Optional<T> find(String path, Supplier<T> request) {
    try {
      return Optional.of(request.get());
    } catch (SdkException e) {
      if (S3Failures.isMissingKey(e)) {
        return Optional.empty();
      }
      throw S3Failures.of("read", locate(path), e);
    }
  }

  private <T> T call(String action, String path, Supplier<T> request) {
    try {
      return request.get();
    } catch (SdkException e) {
      throw S3Failures.hasStatus(e, RANGE_NOT_SATISFIABLE)
          ? IoFailures.endsEarly(locate(path))
          : S3Failures.of(action, locate(path), e);
    }
  }

  @Override
  public <A, B> List<B> together(List<A> items, Function<A, B> request) {
    if (items.size() == 1) {
      return List.of(request.apply(items.get(0)));
    }
    List<CompletableFuture<B>> answers = new ArrayList<>();
    AtomicBoolean failed = new AtomicBoolean();
    for (A item : items) {
      freeRequests.acquireUninterruptibly();
      if (failed.get()) {
        freeRequests.release();
        break;
      }
      answers.add(
          CompletableFuture.supplyAsync(() -> request.apply(item), THREADS)
              .whenComplete(
                  (answer, failure) -> {
                    failed.compareAndSet(false, failure != null);
                    freeRequests.release();
                  }));
    }
    try {
      return answers.stream().map(CompletableFuture::join).toList();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException failure ? failure : e;
    }
  }
}
