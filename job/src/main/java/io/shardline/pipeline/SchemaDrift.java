package io.shardline.pipeline;

import io.shardline.definition.Definition;
import io.shardline.definition.Event;
import io.shardline.primitives.Slice;
import io.shardline.records.NewFields;
import io.shardline.records.RawRecord;
import io.shardline.records.RowBuilder;
import io.shardline.records.RowRules;
import io.shardline.records.Sample;
import io.shardline.schema.Column;
import io.shardline.store.Store;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Handles the values that a router cannot put into a column: it counts those of another type, and
 * adds columns for new fields.
 */
final class SchemaDrift implements RowBuilder.Listener {
  private final RowRules rules;
  private final boolean streaming;
  private final RunCounters counters;
  private Definition definition;
  private boolean wantsFields;
  private NewFields fields;

  SchemaDrift(Definition definition, RowRules rules, boolean streaming, RunCounters counters) {
    this.rules = rules;
    this.streaming = streaming;
    this.counters = counters;
    this.fields = new NewFields(rules);
    this.definition = definition;
    this.wantsFields = streaming && takesColumns(definition);
  }

  void use(Definition newest) {
    definition = newest;
    wantsFields = streaming && takesColumns(newest);
  }

  @Override
  public void misfit(Column column, Slice text) {
    counters.addMisfit(column.name(), column.type().widenedFor(text));
  }

  @Override
  public void newFields(RawRecord record, List<Integer> positions) {
    if (wantsFields) {
      fields.add(record, positions);
    }
  }

  /**
   * Gives the store columns for the fields since the last call, unless another router has. A router
   * calls this before each barrier, so a column is committed before the first rows with its field.
   *
   * @return whether there were any such fields
   */
  boolean addColumns(Store store) {
    if (fields.isEmpty()) {
      return false;
    }
    for (Event event : store.change(this::eventsFor)) {
      counters.note(
          ((Event.ColumnsAdded) event)
              .columns().stream()
                  .map(Column::toString)
                  .collect(Collectors.joining(", ", "New fields got columns: ", ".")));
    }
    fields = new NewFields(rules);
    return true;
  }

  private List<Event> eventsFor(Definition current) {
    return current.storeId().equals(definition.storeId()) && takesColumns(current)
        ? Event.ColumnsAdded.ifAny(fields.columnsFor(current.schema(), current.policy().keys()))
        : List.of();
  }

  private static boolean takesColumns(Definition definition) {
    return definition.settings().autoColumns() && Sample.roomIn(definition.schema()) > 0;
  }
}
