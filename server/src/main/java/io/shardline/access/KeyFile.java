package io.shardline.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import io.shardline.failure.RefusedException;
import io.shardline.storage.IoFailures;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Reads keys from lines of {@code ID,ROLE,SECRET}. A refusal quotes nothing from the file, since a
 * secret may have been typed in any place.
 */
public final class KeyFile {
  private static final int MOST_BYTES = 1 << 20;
  private static final String BYTE_ORDER_MARK = "\uFEFF";
  private static final String FORM = "A key is written as ID,ROLE,SECRET";
  private static final Pattern ID = Pattern.compile("[\\w.@-]+");

  /** What every client can put into a header. */
  private static final Pattern SECRET = Pattern.compile("\\p{Graph}+");

  private KeyFile() {}

  /** The keys of the file, together with the others. */
  public static Keys read(Path file, AccessKey... others) {
    Keys keys = Keys.of(others);
    List<String> lines = linesOf(file);
    if (lines.stream().noneMatch(KeyFile::holdsKey)) {
      throw new RefusedException(file + " has no key. " + FORM + ".");
    }
    for (int i = 0; i < lines.size(); i++) {
      try {
        if (holdsKey(lines.get(i))) {
          keys.add(keyIn(lines.get(i)));
        }
      } catch (RefusedException e) {
        throw new RefusedException(file + ", line " + (i + 1) + ": " + e.getMessage(), e);
      }
    }
    return keys;
  }

  private static List<String> linesOf(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(MOST_BYTES + 1);
      String text = new String(bytes, UTF_8);
      if (bytes.length > MOST_BYTES || text.contains("\0")) {
        throw new RefusedException(file + " is no key file, which is UTF-8 text of at most 1 MiB.");
      }
      return text.replace(BYTE_ORDER_MARK, "").lines().map(String::strip).toList();
    } catch (IOException e) {
      throw IoFailures.unreadableOption(file, e);
    }
  }

  private static boolean holdsKey(String line) {
    return !line.isEmpty() && !line.startsWith("#");
  }

  private static AccessKey keyIn(String line) {
    List<String> fields = fieldsOf(line);
    if (fields.size() != 3) {
      throw new RefusedException(FORM + "; put a secret that has a comma in double quotes.");
    }
    if (!ID.matcher(fields.get(0)).matches()) {
      throw new RefusedException("An id is made of letters, digits and . _ - @");
    }
    Role role =
        Arrays.stream(Role.values())
            .filter(each -> each.word().equalsIgnoreCase(fields.get(1)))
            .findFirst()
            .orElseThrow(
                () -> new RefusedException(FORM + ", and the role is read, write or admin."));
    if (!SECRET.matcher(fields.get(2)).matches()) {
      throw new RefusedException(
          "A secret is one or more ASCII characters without blanks, and a comment needs a line of"
              + " its own.");
    }
    return new AccessKey(fields.get(0), role, fields.get(2));
  }

  /** Each line is parsed alone, so that a stray quote cannot swallow the keys below it. */
  private static List<String> fieldsOf(String line) {
    if (line.chars().filter(character -> character == '"').count() % 2 != 0) {
      throw new RefusedException("A double quote is not closed.");
    }
    try {
      CsvRecord fields =
          CsvReader.builder().trimWhitespacesAroundQuotes(true).ofSingleCsvRecord(line);
      return fields.getFields().stream().map(String::strip).toList();
    } catch (CsvParseException e) {
      // Its message may quote the line.
      throw new RefusedException(FORM + ", with any double quotes around a whole field.");
    }
  }
}
