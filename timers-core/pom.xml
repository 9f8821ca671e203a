<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.timerlab</groupId>
    <artifactId>timerlab-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>timers-core</artifactId>
  <description>Seven timer queues behind one interface, and an event loop to drive them.</description>

  <properties>
    <!-- Lets JOL read records, without attaching an agent. -->
    <jol.flags>-Djol.magicFieldOffset=true -Djol.skipDynamicAttach=true -Djol.skipHotspotSAAttach=true</jol.flags>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.openjdk.jol</groupId>
      <artifactId>jol-core</artifactId>
      <version>0.17</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.jetbrains.lincheck</groupId>
      <artifactId>lincheck</artifactId>
      <version>3.7</version>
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
              <!-- Tests read the management API, which the library's module does not. -->
              <useModulePath>false</useModulePath>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <argLine>${argLine} ${jol.flags}</argLine>
          <!-- JUnit's default timeout, in junit-platform.properties, does not cover the jqwik properties. -->
          <forkedProcessTimeoutInSeconds>1800</forkedProcessTimeoutInSeconds>
        </configuration>
        <executions>
          <execution>
            <id>default-test</id>
            <configuration>
              <excludedGroups>model-check</excludedGroups>
            </configuration>
          </execution>
          <execution>
            <id>model-check</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <groups>model-check</groups>
              <!-- Lincheck extends the boot class path, which class sharing does not support. -->
              <argLine>${argLine} -Xshare:off</argLine>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <!-- Mutation testing of the queues: mvn -Pmutation -pl timers-core -DskipTests verify -->
      <id>mutation</id>
      <properties>
        <!-- To try a few classes: -Dmutation.classes=dev.timerlab.queue.Front,dev.timerlab.queue.Batch -->
        <mutation.classes>dev.timerlab.queue.*</mutation.classes>
        <mutation.threads>2</mutation.threads>
      </properties>
      <build>
        <plugins>
          <plugin>
            <groupId>org.pitest</groupId>
            <artifactId>pitest-maven</artifactId>
            <version>1.30.2</version>
            <dependencies>
              <dependency>
                <groupId>org.pitest</groupId>
                <artifactId>pitest-junit5-plugin</artifactId>
                <version>1.2.3</version>
              </dependency>
            </dependencies>
            <configuration>
              <targetClasses>${mutation.classes}</targetClasses>
              <targetTests>dev.timerlab.queue.*</targetTests>
              <!-- These take seconds each, and PIT reruns every test after each mutant that hangs. -->
              <excludedTestClasses>
                <class>dev.timerlab.queue.FailedAllocationTest</class>
                <class>dev.timerlab.queue.MemoryTest</class>
                <class>dev.timerlab.queue.ModelPropertyTest</class>
                <class>dev.timerlab.queue.RadixWheelWorkTest</class>
              </excludedTestClasses>
              <argLine>-Xmx256m -XX:+UseSerialGC -XX:TieredStopAtLevel=1</argLine>
              <skipTests>false</skipTests>
              <threads>${mutation.threads}</threads>
              <!-- A mutant that times out counts as killed, so a busy machine must not make one do so. -->
              <timeoutConstant>6000</timeoutConstant>
              <mutationThreshold>94</mutationThreshold>
              <outputFormats>HTML,CSV</outputFormats>
            </configuration>
            <executions>
              <execution>
                <goals>
                  <goal>mutationCoverage</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
