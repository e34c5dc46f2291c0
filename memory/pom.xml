<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>couriereta</groupId>
    <artifactId>courier-eta</artifactId>
    <version>0.3.0</version>
  </parent>
  <artifactId>courier-eta-memory</artifactId>
  <description>The stores and the orders database in memory, and the tests of the use cases on them.</description>

  <properties>
    <!-- The random schedules run long enough to repay the optimizing compiler. -->
    <!-- The optimizing compiler would drop the frames of an exception that is thrown often, and a test reads them. -->
    <test.jvm>-XX:+UseSerialGC -XX:-OmitStackTraceInFastThrow</test.jvm>
    <test.forks>2</test.forks>
  </properties>

  <dependencies>
    <dependency>
      <groupId>couriereta</groupId>
      <artifactId>courier-eta-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
    </dependency>
  </dependencies>

  <profiles>
    <!-- A build without tests makes no test jar to depend on. -->
    <profile>
      <id>tests</id>
      <activation>
        <property>
          <name>!maven.test.skip</name>
        </property>
      </activation>
      <dependencies>
        <dependency>
          <groupId>couriereta</groupId>
          <artifactId>courier-eta-core</artifactId>
          <version>${project.version}</version>
          <type>test-jar</type>
          <scope>test</scope>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
