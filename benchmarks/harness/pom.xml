<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.shardline</groupId>
    <artifactId>shardline-benchmarks</artifactId>
    <version>1.1.0</version>
  </parent>

  <artifactId>shardline-benchmarks-harness</artifactId>
  <name>Shardline: benchmark harness</name>
  <description>Runs Shardline and its peers on the same data, each in a JVM of its own.</description>

  <dependencies>
    <dependency>
      <groupId>io.shardline</groupId>
      <artifactId>shardline-console</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.shardline</groupId>
      <artifactId>shardline-fixtures</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <finalName>harness</finalName>
  </build>
</project>
