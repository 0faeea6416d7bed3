package io.shardline.s3;

import io.shardline.primitives.Bytes;
import java.io.ByteArrayInputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.CompletedPart;

/** Writes one object: in a single request if it is small, and otherwise in parts. */
final class Upload extends OutputStream {
  private static final int PART_BYTES = 8 << 20;

  private final S3Client s3;
  private final String bucket;
  private final String key;
  private final String location;
  private final Bytes held = new Bytes(1 << 16);
  private final List<CompletedPart> parts = new ArrayList<>();
  private @Nullable String uploadId;
  private boolean ended;

  Upload(S3Client s3, String bucket, String key, String location) {
    this.s3 = s3;
    this.bucket = bucket;
    this.key = key;
    this.location = location;
  }

  @Override
  public void write(int value) {
    held.addByte(value);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    if (held.size() >= PART_BYTES) {
      orAbort(this::sendPart);
    }
    held.add(bytes, offset, length);
  }

  @Override
  public void close() {
    if (!ended) {
      ended = true;
      orAbort(this::finish);
    }
  }

  private void finish() {
    if (uploadId == null) {
      s3.putObject(put -> put.bucket(bucket).key(key), body());
    } else {
      sendPart();
      s3.completeMultipartUpload(
          complete ->
              complete
                  .bucket(bucket)
                  .key(key)
                  .uploadId(uploadId)
                  .multipartUpload(upload -> upload.parts(parts)));
    }
  }

  private void sendPart() {
    if (uploadId == null) {
      uploadId = s3.createMultipartUpload(create -> create.bucket(bucket).key(key)).uploadId();
    }
    int number = parts.size() + 1;
    String tag =
        s3.uploadPart(
                part -> part.bucket(bucket).key(key).uploadId(uploadId).partNumber(number), body())
            .eTag();
    parts.add(CompletedPart.builder().partNumber(number).eTag(tag).build());
    held.clear();
  }

  private RequestBody body() {
    return RequestBody.fromInputStream(
        new ByteArrayInputStream(held.array(), 0, held.size()), held.size());
  }

  /** Runs the step, and on failure aborts the multipart upload, whose parts would stay billed. */
  private void orAbort(Runnable step) {
    try {
      step.run();
    } catch (SdkException e) {
      ended = true;
      UncheckedIOException failure = S3Failures.of("write", location, e);
      if (uploadId != null) {
        try {
          s3.abortMultipartUpload(abort -> abort.bucket(bucket).key(key).uploadId(uploadId));
        } catch (SdkException also) {
          failure.addSuppressed(S3Failures.of("abort the upload of", location, also));
        }
      }
      throw failure;
    }
  }
}
