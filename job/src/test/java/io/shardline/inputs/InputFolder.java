package io.shardline.inputs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.zip.GZIPOutputStream;

/** A folder in which a test puts its input files. */
public record InputFolder(Path root) {
  public Path write(String name, String content) throws IOException {
    return write(name, content.getBytes(UTF_8));
  }

  public Path write(String name, byte[] content) throws IOException {
    Path file = root.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.write(file, content);
  }

  public static void append(Path file, String more) throws IOException {
    Files.writeString(file, more, StandardOpenOption.APPEND);
  }

  public static byte[] gzip(String content) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (GZIPOutputStream out = new GZIPOutputStream(bytes)) {
      out.write(content.getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }

  /** JSON lines with the numbers in [from, to) as {@code n}, and a thousand traces. */
  public static String spans(int from, int to) {
    return IntStream.range(from, to)
        .mapToObj(
            n ->
                "{\"n\":%d,\"trace_id\":\"trace-%d\",\"time\":%d}\n"
                    .formatted(n, n % 1_000, 1_700_000_000 - n))
        .collect(joining());
  }

  /** The numbers of {@link #spans}. */
  public static List<Long> numbers(long from, long to) {
    return LongStream.range(from, to).boxed().toList();
  }
}
