<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.shardline</groupId>
    <artifactId>shardline</artifactId>
    <version>1.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>shardline-test-stores</artifactId>
  <name>Shardline: test stores</name>
  <description>Writes stores without Flink, for the tests of their readers.</description>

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
  </dependencies>
</project>
