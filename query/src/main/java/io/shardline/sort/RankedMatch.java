package io.shardline.sort;

/** A record and its place in the order of a sort. */
public record RankedMatch(Rank rank, Match match) {}
