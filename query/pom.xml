<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.shardline</groupId>
    <artifactId>shardline</artifactId>
    <version>1.1.0</version>
  </parent>

  <artifactId>shardline-query</artifactId>
  <name>Shardline: queries</name>
  <description>The planner, scans, look-ups and ShardlineReader: all that a service needs to read a store, without Flink.</description>

  <dependencies>
    <dependency>
      <groupId>io.shardline</groupId>
      <artifactId>shardline-store</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.shardline</groupId>
      <artifactId>shardline-formats</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.datasketches</groupId>
      <artifactId>datasketches-java</artifactId>
    </dependency>
    <dependency>
      <groupId>io.shardline</groupId>
      <artifactId>shardline-test-stores</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <version>${slf4j.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.awaitility</groupId>
      <artifactId>awaitility</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
