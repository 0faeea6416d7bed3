package io.shardline.flink;

import io.shardline.metadata.Basis;
import io.shardline.metadata.Definition;
import io.shardline.metadata.WriterStamp;
import io.shardline.storage.Storage;
import io.shardline.store.FileNames;
import java.io.Serializable;
import org.apache.flink.api.common.TaskInfo;

/** The store that a job writes to, under which definition, and as whom. */
public record Destination(String location, Basis basis, WriterStamp writer)
    implements Serializable {
  public Definition definition() {
    return basis.definition();
  }

  public Storage storage() {
    return Storage.at(location);
  }

  public FileNames fileNames(TaskInfo task) {
    return new FileNames(writer, task.getIndexOfThisSubtask(), task.getAttemptNumber());
  }
}
