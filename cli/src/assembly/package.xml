<?xml version="1.0" encoding="UTF-8"?>
<!-- The package that runs without Maven. couriereta.local.Installation knows this layout. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>package</id>
  <formats>
    <format>tar.gz</format>
  </formats>

  <files>
    <file>
      <source>../courier-eta</source>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
    </file>
    <file>
      <source>../functions/lambda/target/courier-eta-functions.jar</source>
      <outputDirectory>functions</outputDirectory>
      <fileMode>0644</fileMode>
    </file>
  </files>

  <fileSets>
    <fileSet>
      <directory>${project.basedir}/../local</directory>
      <outputDirectory>dynalite</outputDirectory>
      <includes>
        <include>dynalite.js</include>
        <include>package.json</include>
        <include>node_modules/**</include>
      </includes>
      <excludes>
        <exclude>node_modules/.bin/**</exclude>
      </excludes>
      <fileMode>0644</fileMode>
      <directoryMode>0755</directoryMode>
    </fileSet>
    <fileSet>
      <directory>${project.basedir}/..</directory>
      <outputDirectory/>
      <includes>
        <include>README.md</include>
        <include>CHANGELOG.md</include>
        <include>docs/**</include>
        <include>events/**</include>
        <include>samples/**</include>
      </includes>
      <fileMode>0644</fileMode>
      <directoryMode>0755</directoryMode>
    </fileSet>
    <fileSet>
      <directory>${project.build.directory}</directory>
      <outputDirectory>lib</outputDirectory>
      <includes>
        <include>courier-eta-cli.jar</include>
      </includes>
      <fileMode>0644</fileMode>
    </fileSet>
  </fileSets>

  <dependencySets>
    <dependencySet>
      <outputDirectory>lib/dependencies</outputDirectory>
      <useProjectArtifact>false</useProjectArtifact>
      <fileMode>0644</fileMode>
      <directoryMode>0755</directoryMode>
    </dependencySet>
  </dependencySets>
</assembly>
