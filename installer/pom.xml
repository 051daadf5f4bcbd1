<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
  xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.pcmconsole</groupId>
    <artifactId>pcm-console</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>pcm-console-installer</artifactId>
  <packaging>pom</packaging>
  <description>The native packages, which the script "build" makes with jlink and jpackage.</description>

  <dependencies>
    <dependency>
      <groupId>dev.pcmconsole</groupId>
      <artifactId>pcm-console-app</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
