package io.shardline.formats;

import io.shardline.records.RawRecord;

/** Flattens the JSON object in one text field under that field's name. Not thread-safe. */
final class JsonInText {
  private final String name;
  private final JsonLineParser parser = new JsonLineParser();
  private final RawRecord members = new RawRecord();
  private final RawRecord result = new RawRecord();

  JsonInText(String name) {
    this.name = name.strip();
  }

  /** The record itself if the field holds no object, or else one that is valid until the next. */
  RawRecord flatten(RawRecord record) {
    int field = fieldIn(record);
    if (field < 0 || !parser.tryParse(record.value(field), members)) {
      return record;
    }
    result.clear();
    if (record.isKeptAsSent()) {
      result.keepAsSent();
    }
    copy(record, 0, field, "");
    copy(members, 0, members.size(), record.name(field).strip() + ".");
    copy(record, field + 1, record.size(), "");
    return result;
  }

  /** The field of exactly that name, or else the first that differs in case or blanks. */
  private int fieldIn(RawRecord record) {
    int alike = -1;
    for (int field = 0; field < record.size(); field++) {
      if (record.name(field).equals(name)) {
        return field;
      } else if (alike < 0 && record.name(field).strip().equalsIgnoreCase(name)) {
        alike = field;
      }
    }
    return alike;
  }

  private void copy(RawRecord source, int from, int to, String prefix) {
    for (int field = from; field < to; field++) {
      result.add(
          prefix.isEmpty() ? source.name(field) : prefix + source.name(field), source, field);
    }
  }
}
