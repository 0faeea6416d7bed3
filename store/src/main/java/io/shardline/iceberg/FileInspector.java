package io.shardline.iceberg;

import static java.util.Objects.requireNonNull;

import io.shardline.definition.Definition;
import io.shardline.manifest.DataFile;
import io.shardline.manifest.ExtraFields;
import io.shardline.parquet.reader.DataFileReader;
import io.shardline.parquet.reader.DataFiles;
import io.shardline.primitives.Lists;
import io.shardline.schema.Column;
import io.shardline.schema.ColumnType;
import io.shardline.schema.FieldNames;
import io.shardline.schema.Schema;
import io.shardline.storage.Storage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Finds out what Iceberg must know about data files. A file's entry in the log is mostly enough;
 * its footer is read only where it is not.
 */
final class FileInspector {
  private static final int FOOTERS_AT_ONCE = 16;

  private final DataFiles files;
  private final Definition definition;
  private final Schema schema;
  private final Set<String> looseColumnNames;
  private final Map<String, ColumnBounds> bounds = new HashMap<>();
  private final List<DataFile> misread = new ArrayList<>();

  FileInspector(Storage storage, Definition definition) {
    this.files = DataFiles.uncached(storage);
    this.definition = definition;
    this.schema = definition.schema();
    this.looseColumnNames =
        schema.names().stream().map(FieldNames::loose).collect(Collectors.toSet());
  }

  void inspect(List<DataFile> entries) {
    entries.forEach(file -> bounds.put(file.path(), boundsInEntry(file)));
    List<DataFile> unsure = entries.stream().filter(this::needsFooter).toList();
    for (List<DataFile> some : Lists.chunks(unsure, FOOTERS_AT_ONCE)) {
      for (DataFileReader reader : files.open(some, schema, bytes -> {})) {
        try (reader) {
          inspectFooter(reader);
        }
      }
    }
  }

  /** The inspected files in which a plain Parquet reader would see other values than the store. */
  List<DataFile> misread() {
    return misread;
  }

  /** The bounds of an inspected file's time, and of the key fields of its epoch. */
  ColumnBounds boundsOf(DataFile file) {
    return requireNonNull(bounds.get(file.path()));
  }

  private ColumnBounds boundsInEntry(DataFile file) {
    ColumnBounds found = new ColumnBounds();
    found.add(TableSchema.TIME_ID, file.contents().times());
    List<Column> keys = keysOf(file);
    for (int field = 0; field < keys.size(); field++) {
      if (keys.get(field).type() == ColumnType.STRING) {
        found.add(keys.get(field).id(), file.contents().keys().get(field));
      }
    }
    return found;
  }

  private boolean needsFooter(DataFile file) {
    ExtraFields extra = file.contents().extraFields();
    return file.written().widenings() < schema.widenings().size()
        || !extra.complete()
        || extra.names().stream().map(FieldNames::loose).anyMatch(looseColumnNames::contains)
        || !integerKeysOf(file).isEmpty();
  }

  private void inspectFooter(DataFileReader reader) {
    DataFile file = reader.file();
    if (!reader.readsAsStored()) {
      misread.add(file);
      return;
    }
    for (Column key : integerKeysOf(file)) {
      reader.rangeOf(key).ifPresent(range -> boundsOf(file).add(key.id(), range));
    }
  }

  /** An entry has the bounds of their text, in which 10 comes before 9. */
  private List<Column> integerKeysOf(DataFile file) {
    return keysOf(file).stream().filter(key -> key.type() == ColumnType.BIGINT).toList();
  }

  private List<Column> keysOf(DataFile file) {
    return definition.policyOf(file.partition()).keys().stream()
        .map(key -> schema.column(schema.indexOf(key)))
        .toList();
  }
}
