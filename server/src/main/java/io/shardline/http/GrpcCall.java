package io.shardline.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.shardline.primitives.Slice;
import java.net.HttpURLConnection;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.eclipse.jetty.http.HttpFields;
import org.jspecify.annotations.Nullable;

/**
 * A unary gRPC call. Each way it is one message, after a byte that says whether it is compressed
 * and four that give its length.
 */
final class GrpcCall extends UploadCall {
  private static final String TYPE = "application/grpc";
  private static final Pattern TYPES = Pattern.compile("(?i)" + TYPE + "([+;].*)?");
  private static final String STATUS = "grpc-status";
  private static final int PREFIX_BYTES = 5;

  /** Clients limit all metadata to 8 KiB, and a character may take nine bytes. */
  private static final int MOST_MESSAGE_CHARS = 700;

  private static final int INVALID_ARGUMENT = 3;
  private static final int DEADLINE_EXCEEDED = 4;
  private static final int NOT_FOUND = 5;
  private static final int PERMISSION_DENIED = 7;
  private static final int RESOURCE_EXHAUSTED = 8;
  private static final int FAILED_PRECONDITION = 9;
  private static final int UNIMPLEMENTED = 12;
  private static final int INTERNAL = 13;
  private static final int UNAVAILABLE = 14;
  private static final int UNAUTHENTICATED = 16;

  /** The method is null if the server has none of this name. */
  GrpcCall(Request head, @Nullable Upload method) {
    super(
        head,
        Objects.requireNonNullElse(
            method, (request, names) -> CompletableFuture.failedFuture(unknown(head))),
        List.of(),
        () -> {
          if (method == null) {
            throw unknown(head);
          }
        });
  }

  private static HttpFailure unknown(Request head) {
    return new HttpFailure(
        HttpURLConnection.HTTP_NOT_IMPLEMENTED,
        "NotFound",
        "There is no method " + head.path() + ".");
  }

  static boolean isOne(Request request) {
    return request.isHttp2() && TYPES.matcher(request.header("Content-Type")).matches();
  }

  @Override
  public int mostBodyBytes() {
    return PREFIX_BYTES + Upload.MOST_BYTES;
  }

  @Override
  ContentCoding coding() {
    return ContentCoding.named(head.header("grpc-encoding"));
  }

  @Override
  List<byte[]> decode(byte[] sent, ByteBudget.Claim memory) {
    if (sent.length < PREFIX_BYTES
        || ByteBuffer.wrap(sent).getInt(1) != sent.length - PREFIX_BYTES) {
      throw HttpFailure.invalid("A call has exactly one whole message.");
    }
    if (sent[0] == 0) {
      memory.take(sent.length - PREFIX_BYTES);
      return List.of(Arrays.copyOfRange(sent, PREFIX_BYTES, sent.length));
    }
    if (sent[0] != 1 || coding() == ContentCoding.IDENTITY) {
      throw HttpFailure.invalid("A compressed message has the flag 1, and needs a grpc-encoding.");
    }
    return coding().decode(sent, PREFIX_BYTES, memory);
  }

  @Override
  public CompletableFuture<Reply> answer(Spool body, Gate gate, Capacity capacity) {
    return super.answer(body, gate, capacity).thenApply(GrpcCall::framed);
  }

  /**
   * A refusal is headers alone. It has no RetryInfo, so only UNAVAILABLE and a timeout are retried.
   */
  @Override
  public Reply refuse(HttpFailure failure) {
    return replyWith(failure.headers(), Slice.EMPTY)
        .withHeader(STATUS, Integer.toString(codeOf(failure.status())))
        .withHeader("grpc-message", percentEncoded(failure.getMessage()));
  }

  @Override
  public @Nullable HttpFields trailersOf(Reply reply) {
    return reply.headers().containsKey(STATUS) ? null : HttpFields.build().put(STATUS, "0");
  }

  private static Reply framed(Reply reply) {
    if (reply.status() >= HttpURLConnection.HTTP_MULT_CHOICE) {
      throw new HttpFailure(reply.status(), "Refused", reply.body().toString());
    }
    Slice message = reply.body();
    ByteBuffer frame =
        ByteBuffer.allocate(PREFIX_BYTES + message.length())
            .put((byte) 0)
            .putInt(message.length())
            .put(message.array(), message.offset(), message.length());
    return replyWith(reply.headers(), Slice.of(frame.array()));
  }

  private static Reply replyWith(Map<String, String> metadata, Slice body) {
    return new Reply(HttpURLConnection.HTTP_OK, metadata, body)
        .withHeader("Content-Type", TYPE)
        .withHeader("grpc-accept-encoding", ContentCoding.ACCEPTED);
  }

  private static int codeOf(int status) {
    return switch (status) {
      case 400 -> INVALID_ARGUMENT;
      case 401 -> UNAUTHENTICATED;
      case 403 -> PERMISSION_DENIED;
      case 404 -> NOT_FOUND;
      case 409 -> FAILED_PRECONDITION;
      case 413 -> RESOURCE_EXHAUSTED;
      case 415, 501 -> UNIMPLEMENTED;
      case 408, 429, 502, 503 -> UNAVAILABLE;
      case 504 -> DEADLINE_EXCEEDED;
      default -> INTERNAL;
    };
  }

  private static String percentEncoded(String message) {
    StringBuilder encoded = new StringBuilder();
    for (byte next : StringUtils.abbreviate(message, MOST_MESSAGE_CHARS).strip().getBytes(UTF_8)) {
      if (next >= ' ' && next <= '~' && next != '%') {
        encoded.append((char) next);
      } else {
        encoded.append('%').append(HexFormat.of().withUpperCase().toHexDigits(next));
      }
    }
    return encoded.toString();
  }
}
