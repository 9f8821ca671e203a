<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- The parent sets up the compiler and the checks. After mvn install, a copy of this folder builds anywhere. -->
  <parent>
    <groupId>dev.timerlab</groupId>
    <artifactId>timerlab-parent</artifactId>
    <version>0.2.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <groupId>com.example</groupId>
  <artifactId>calendar-queue</artifactId>
  <version>1.0</version>

  <dependencies>
    <dependency>
      <groupId>dev.timerlab</groupId>
      <artifactId>timers-core</artifactId>
      <version>0.2.0</version>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>calendar-queue</finalName>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
      </resource>
    </resources>
  </build>
</project>
