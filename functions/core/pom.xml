<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>couriereta</groupId>
    <artifactId>courier-eta</artifactId>
    <version>0.3.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>courier-eta-core</artifactId>
  <description>The rules: JDK only, with no AWS, no I/O and no system clock.</description>
</project>
