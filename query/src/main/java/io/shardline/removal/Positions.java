package io.shardline.removal;

import io.shardline.parquet.reader.PageBatch;
import io.shardline.scan.ParallelScan;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;

/** Collects where in their files the rows of a scan are. */
record Positions(List<BitSet> byFile) implements ParallelScan.Visitor {

  Positions(int files) {
    this(Stream.generate(BitSet::new).limit(files).toList());
  }

  @Override
  public void visit(int fileNumber, PageBatch batch, BitSet rows) {
    BitSet inFile = byFile.get(fileNumber);
    synchronized (inFile) {
      rows.stream().forEach(row -> inFile.set(batch.firstRow() + row));
    }
  }
}
