<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>couriereta</groupId>
    <artifactId>courier-eta</artifactId>
    <version>0.3.0</version>
  </parent>
  <artifactId>courier-eta-simulator</artifactId>
  <description>A simulated fleet: its orders, and the dirty fixes of its phones.</description>

  <dependencies>
    <dependency>
      <groupId>couriereta</groupId>
      <artifactId>courier-eta-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.dataformat</groupId>
      <artifactId>jackson-dataformat-csv</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.datatype</groupId>
      <artifactId>jackson-datatype-jsr310</artifactId>
    </dependency>
  </dependencies>
</project>
