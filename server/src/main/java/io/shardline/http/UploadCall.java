package io.shardline.http;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/**
 * A request to an {@link Upload}. Its body takes memory only once it has arrived whole, so a slow
 * sender takes none.
 */
class UploadCall implements Call {
  final Request head;

  private final Upload upload;
  private final List<String> names;
  private final Runnable checkParameters;

  UploadCall(Request head, Upload upload, List<String> names, Runnable checkParameters) {
    this.head = head;
    this.upload = upload;
    this.names = names;
    this.checkParameters = checkParameters;
  }

  @Override
  public Permission needs() {
    return Permission.WRITE;
  }

  @Override
  public void checkHead() {
    checkParameters.run();
    if (upload.statedBody(head).isEmpty()) {
      coding();
    }
  }

  @Override
  public int mostBodyBytes() {
    return Upload.MOST_BYTES;
  }

  @Override
  public Executor executor(Workers workers) {
    return workers.uploads();
  }

  @Override
  public CompletableFuture<Reply> answer(Spool body, Gate gate, Capacity capacity) {
    ByteBudget.Claim memory = capacity.uploads().claim();
    try {
      return upload
          .answer(head.withBody(join(unpack(body, gate, memory), memory)), names)
          .whenComplete((reply, failure) -> memory.close());
    } catch (RuntimeException | Error e) {
      memory.close();
      throw e;
    }
  }

  @Override
  public Reply refuse(HttpFailure failure) {
    return upload.refuse(head, failure).withHeaders(failure.headers());
  }

  ContentCoding coding() {
    return ContentCoding.named(String.join(", ", head.headers("Content-Encoding")));
  }

  /** The parts of what the handler gets. The claim pays for any that are new. */
  List<byte[]> decode(byte[] sent, ByteBudget.Claim memory) {
    Optional<StatedBody> stated = upload.statedBody(head);
    if (stated.isPresent()) {
      return stated.get().decode(sent, memory);
    }
    ContentCoding coding = coding();
    return coding == ContentCoding.IDENTITY ? List.of(sent) : coding.decode(sent, 0, memory);
  }

  private List<byte[]> unpack(Spool body, Gate gate, ByteBudget.Claim memory) {
    memory.take(body.size());
    byte[] sent = body.toArray();
    body.discard();
    gate.checkBody(head.withBody(sent), needs());
    List<byte[]> parts = decode(sent, memory);
    if (!parts.contains(sent)) {
      memory.giveBack(sent.length);
    }
    return parts;
  }

  private static byte[] join(List<byte[]> parts, ByteBudget.Claim memory) {
    if (parts.size() == 1) {
      return parts.get(0);
    }
    int size = parts.stream().mapToInt(part -> part.length).sum();
    memory.take(size);
    ByteBuffer whole = ByteBuffer.allocate(size);
    parts.forEach(whole::put);
    memory.giveBack(size);
    return whole.array();
  }
}
