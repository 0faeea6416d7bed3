package io.shardline.advice;

import io.shardline.inputs.Input;
import io.shardline.inputs.Sampling;
import io.shardline.row.FieldNames;
import io.shardline.row.Text;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Some rows, which can be gone through more than once. */
public interface RowSample {
  /** The fields of one row that have a value. */
  interface Fields {
    void forEach(BiConsumer<String, Text> action);
  }

  /** Shows the rows, each with at least those of its fields that are wanted. */
  void forEach(Predicate<String> wanted, Consumer<Fields> action);

  /** Whether the field could be made a key. */
  default boolean canBeKey(String field) {
    return true;
  }

  /** The first records of the inputs. */
  static RowSample of(List<Input> inputs) {
    int records = 200_000;
    long bytes = 256L << 20;
    return (wanted, action) ->
        inputs.forEach(
            input ->
                input.sample(
                    new Sampling(
                            records,
                            bytes,
                            (record, source) ->
                                action.accept(
                                    field -> {
                                      for (int index = 0; index < record.size(); index++) {
                                        field.accept(record.name(index), record.value(index));
                                      }
                                      field.accept(FieldNames.SOURCE, Text.of(source));
                                    }))
                        .share(inputs.size())));
  }
}
