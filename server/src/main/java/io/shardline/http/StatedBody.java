package io.shardline.http;

import java.net.HttpURLConnection;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import net.jpountz.lz4.LZ4Exception;

/** What a request's head says of its body. A body that is otherwise is refused. */
public record StatedBody(BodyCodec codec, OptionalInt rawSize) {

  /** Only a body that is not compressed may lack the header with its raw size. */
  public static StatedBody of(BodyCodec codec, Request head, String sizeHeader) {
    String size = head.header(sizeHeader);
    if (size.isEmpty() && codec == BodyCodec.NONE) {
      return new StatedBody(codec, OptionalInt.empty());
    } else if (size.isEmpty()) {
      throw HttpFailure.invalid(
          "MissingBodyRawSize", "A compressed body needs its raw size in " + sizeHeader + ".");
    } else if (!size.matches("\\d{1,18}")) {
      throw HttpFailure.invalid(
          "InvalidBodyRawSize", sizeHeader + " is a number of bytes, not '" + size + "'.");
    } else if (Long.parseLong(size) > Upload.MOST_BYTES) {
      throw HttpFailure.tooLarge(Upload.MOST_BYTES);
    }
    return new StatedBody(codec, OptionalInt.of(Integer.parseInt(size)));
  }

  /** The parts of the raw body. The claim pays for any that are new. */
  List<byte[]> decode(byte[] sent, ByteBudget.Claim memory) {
    List<byte[]> parts =
        switch (codec) {
          case NONE -> List.of(sent);
          case LZ4 -> List.of(decodeLz4(sent, memory));
          case ZSTD -> decode(ContentCoding.ZSTD, sent, memory);
          case DEFLATE -> decode(ContentCoding.DEFLATE, sent, memory);
        };
    checkSize(parts.stream().mapToInt(part -> part.length).sum());
    return parts;
  }

  private List<byte[]> decode(ContentCoding coding, byte[] sent, ByteBudget.Claim memory) {
    try {
      return coding.decode(sent, 0, memory);
    } catch (HttpFailure e) {
      throw e.status() == HttpURLConnection.HTTP_BAD_REQUEST ? broken() : e;
    }
  }

  private byte[] decodeLz4(byte[] sent, ByteBudget.Claim memory) {
    memory.take(rawSize.orElseThrow());
    byte[] raw = new byte[rawSize.orElseThrow()];
    try {
      checkSize(BodyCodec.LZ4_BLOCKS.safeDecompressor().decompress(sent, raw));
    } catch (LZ4Exception | IndexOutOfBoundsException e) {
      throw broken();
    }
    return raw;
  }

  private void checkSize(int size) {
    if (size != rawSize.orElse(size)) {
      throw HttpFailure.invalid(
          codec == BodyCodec.NONE ? "InvalidBodyRawSize" : "PostBodyUncompressError",
          "The raw body has " + size + " bytes, and not the " + rawSize.orElseThrow() + " stated.");
    }
  }

  private HttpFailure broken() {
    return HttpFailure.invalid(
        "PostBodyUncompressError",
        "The body is cut short, is not valid "
            + codec.name().toLowerCase(Locale.ROOT)
            + ", or has more than its stated raw size.");
  }
}
