<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.timerlab</groupId>
    <artifactId>timerlab-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>timers-netty</artifactId>
  <description>Netty's Timer on the loop.</description>

  <properties>
    <netty.older>4.1.128.Final</netty.older>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>io.netty</groupId>
        <artifactId>netty-bom</artifactId>
        <version>4.2.21.Final</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>dev.timerlab</groupId>
      <artifactId>timers-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <!-- The application brings its own Netty, 4.1 or 4.2, and all of Netty's jars must have the same version. -->
      <groupId>io.netty</groupId>
      <artifactId>netty-common</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.asynchttpclient</groupId>
      <artifactId>async-http-client</artifactId>
      <version>3.0.14</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <!-- Sends Netty's log to java.util.logging, where the tests read it. -->
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-jdk14</artifactId>
      <version>2.0.20</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-source-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-javadoc-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>default-testCompile</id>
            <configuration>
              <!-- Tests use the JDK's HTTP server and its logging, which the module does not read. -->
              <useModulePath>false</useModulePath>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <systemPropertyVariables>
            <netty.expected>4.2.</netty.expected>
          </systemPropertyVariables>
        </configuration>
        <executions>
          <execution>
            <!-- The same classes and tests again, on Netty 4.1. -->
            <id>netty-4.1</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <classpathDependencyExcludes>io.netty:netty-common</classpathDependencyExcludes>
              <additionalClasspathDependencies>
                <additionalClasspathDependency>
                  <groupId>io.netty</groupId>
                  <artifactId>netty-common</artifactId>
                  <version>${netty.older}</version>
                </additionalClasspathDependency>
              </additionalClasspathDependencies>
              <excludedGroups>netty-4.2</excludedGroups>
              <reportNameSuffix>netty-4.1</reportNameSuffix>
              <systemPropertyVariables>
                <netty.expected>${netty.older}</netty.expected>
              </systemPropertyVariables>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
