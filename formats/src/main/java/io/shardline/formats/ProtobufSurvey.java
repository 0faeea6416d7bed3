package io.shardline.formats;

import com.google.protobuf.WireFormat;
import io.shardline.formats.FormatRules.Signal;
import io.shardline.primitives.Slice;
import io.shardline.records.NoRecordException;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A pass over an OTLP request in protobuf that decodes no record. It checks the three levels,
 * counts the records, and tells spans from logs.
 */
final class ProtobufSurvey {
  private static final int TRACE_ID_BYTES = 16;
  private static final List<OtlpMessage> RECORDS =
      List.of(OtlpMessage.SPAN, OtlpMessage.LOG_RECORD);

  private @Nullable OtlpMessage type;
  private long records;
  private long longRecords;
  private boolean hasOtherRecords;

  /** Throws if the request is not well-formed down to its lists of records. */
  ProtobufSurvey(Slice request) throws NoRecordException {
    try {
      descend(request, OtlpProtobuf.RESOURCES, 2);
    } catch (IOException e) {
      throw new NoRecordException("the OTLP request is cut, or is not valid protobuf");
    }
  }

  long records() {
    return records;
  }

  /** How many records are over the limit. */
  long longRecords() {
    return longRecords;
  }

  /** The signal is used only if no record shows its own. */
  OtlpMessage typeOfRecords(@Nullable Signal signal) throws NoRecordException {
    if (type != null) {
      return type;
    } else if (hasOtherRecords) {
      throw new NoRecordException(
          "the OTLP request has records that are neither spans nor logs, such as metrics, and only"
              + " spans and logs are stored");
    } else if (signal == null) {
      throw new NoRecordException(
          "the OTLP request does not show whether it has spans or logs; unless it has metrics,"
              + " 'shardline ingest' takes it with --signal traces or --signal logs");
    }
    return signal == Signal.TRACES ? OtlpMessage.SPAN : OtlpMessage.LOG_RECORD;
  }

  private void descend(Slice message, int children, int levels) throws IOException {
    ProtobufFields in = new ProtobufFields(message);
    while (in.next()) {
      if (in.number() == children && levels > 0) {
        descend(in.bytes(), OtlpProtobuf.CHILDREN, levels - 1);
      } else if (in.number() == children) {
        noteRecord(in.bytes());
      }
    }
  }

  /** Spans and logs have their numbers in different fields, and a metric has none at its top. */
  private void noteRecord(Slice record) {
    records++;
    longRecords += record.length() > Frame.MAX_BYTES ? 1 : 0;
    ProtobufFields in = new ProtobufFields(record);
    try {
      while (type == null && in.next()) {
        if (in.wireType() != WireFormat.WIRETYPE_LENGTH_DELIMITED) {
          type = RECORDS.stream().filter(known -> has(known, in)).findFirst().orElse(null);
        } else if (in.number() == 1) {
          // Where a span has its trace id, a metric has its name.
          hasOtherRecords |= in.bytes().length() > 0 && in.bytes().length() != TRACE_ID_BYTES;
        }
      }
    } catch (IOException e) {
      // It will be a reject, and another record may show the signal.
    }
  }

  private static boolean has(OtlpMessage record, ProtobufFields in) {
    OtlpMessage.Field field = record.field(in.number());
    return field != null && field.type().wireType() == in.wireType();
  }
}
