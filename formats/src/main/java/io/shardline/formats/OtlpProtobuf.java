package io.shardline.formats;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.shardline.formats.FormatRules.Signal;
import io.shardline.primitives.Bytes;
import io.shardline.primitives.Slice;
import io.shardline.records.NoRecordException;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Reads OTLP requests in protobuf. Those of all signals have the same three levels: entries for
 * resources, in them entries for scopes, and in those the records.
 */
public final class OtlpProtobuf {
  /** Receives what a request holds. */
  interface Receiver {
    void take(OtlpRecord record);

    /** The part is a record, or the entry of a resource or scope with all its records. */
    void reject(Slice part, String reason);
  }

  /** The tags of the length-delimited fields 1 and 2. The first is a line feed in text. */
  static final char FIRST_TAG = 0x0A;

  private static final char SECOND_TAG = 0x12;

  /** The field of a request that has its entries. */
  static final int RESOURCES = 1;

  // The fields of an entry.
  private static final int CONTEXT = 1;
  static final int CHILDREN = 2;
  private static final int SCHEMA_URL = 3;

  private OtlpProtobuf() {}

  /** Whether the message is a request of any signal, well-formed down to its list of records. */
  public static boolean isRequest(Slice message) {
    if (!begins(message)) {
      return false;
    }
    try {
      new ProtobufSurvey(message);
      return true;
    } catch (NoRecordException e) {
      return false;
    }
  }

  /** Whether the bytes begin as a request does, and have a tag that no text has. */
  public static boolean begins(Slice bytes) {
    if (!bytes.hasAt(0, FIRST_TAG) || bytes.hasAt(1, '\0')) {
      return false;
    }
    int index = 1;
    while (index < bytes.length() && bytes.byteAt(index) < 0) {
      index++;
    }
    index++;
    if (!bytes.hasAt(index, FIRST_TAG) && !bytes.hasAt(index, SECOND_TAG)) {
      return false;
    }
    while (index < bytes.length() && !bytes.hasAt(index, SECOND_TAG)) {
      index++;
    }
    return index < bytes.length();
  }

  /**
   * Passes on the records of a request.
   *
   * @param signal is used only if no record shows its own
   * @throws NoRecordException before any record is passed on
   */
  static void read(Slice message, @Nullable Signal signal, Receiver out) throws NoRecordException {
    ProtobufSurvey request = new ProtobufSurvey(message);
    if (request.records() > 0) {
      OtlpMessage type = request.typeOfRecords(signal);
      ProtobufDecoder decoder = new ProtobufDecoder();
      forEach(message, RESOURCES, out, entry -> readResource(entry, type, decoder, out));
    }
  }

  private static void readResource(
      Slice entry, OtlpMessage type, ProtobufDecoder decoder, Receiver out) throws IOException {
    ObjectNode resource = contextOf(entry, OtlpMessage.RESOURCE, OtlpFields.RESOURCE, decoder);
    forEach(
        entry,
        CHILDREN,
        out,
        scopeEntry -> {
          ObjectNode scope = contextOf(scopeEntry, OtlpMessage.SCOPE, OtlpFields.SCOPE, decoder);
          forEach(
              scopeEntry,
              CHILDREN,
              out,
              record ->
                  out.take(OtlpFields.recordOf(decoder.decode(type, record), resource, scope)));
        });
  }

  private static ObjectNode contextOf(
      Slice entry, OtlpMessage type, String prefix, ProtobufDecoder decoder) throws IOException {
    Slice schemaUrl = Slice.EMPTY;
    Bytes parts = new Bytes(0);
    ProtobufFields in = new ProtobufFields(entry);
    while (in.next()) {
      if (in.number() == CONTEXT) {
        // Protobuf joins the parts of a message that is given more than once.
        parts.add(in.bytes());
      } else if (in.number() == SCHEMA_URL) {
        schemaUrl = in.bytes();
      }
    }
    ObjectNode fields = OtlpFields.newObject();
    OtlpFields.addContext(prefix, decoder.decode(type, parts.view()), fields);
    if (schemaUrl.length() > 0) {
      fields.set(prefix + "schema_url", ProtobufDecoder.text(schemaUrl));
    }
    return fields;
  }

  private interface PartReader {
    void read(Slice part) throws IOException;
  }

  /** The survey has found the parent well-formed, so only its parts can be at fault. */
  private static void forEach(Slice parent, int number, Receiver out, PartReader reader) {
    ProtobufFields in = new ProtobufFields(parent);
    try {
      while (in.next()) {
        if (in.number() == number) {
          try {
            reader.read(in.bytes());
          } catch (IOException e) {
            out.reject(
                in.bytes(), "this part of an OTLP request cannot be read: " + e.getMessage());
          }
        }
      }
    } catch (IOException e) {
      throw new IllegalStateException(e);
    }
  }
}
