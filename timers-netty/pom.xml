<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.timerlab</groupId>
    <artifactId>timerlab-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>timers-netty</artifactId>
  <description>Netty's Timer on the loop.</description>

  <dependencies>
    <dependency>
      <groupId>dev.timerlab</groupId>
      <artifactId>timers-core</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
