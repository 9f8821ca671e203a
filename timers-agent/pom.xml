<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.timerlab</groupId>
    <artifactId>timerlab-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>timers-agent</artifactId>
  <description>A Java agent that records the timers of an unmodified program.</description>

  <!-- The jar carries these in a folder, so nothing that depends on it gets them. -->
  <dependencies>
    <dependency>
      <groupId>dev.timerlab</groupId>
      <artifactId>timers-core</artifactId>
      <version>${project.version}</version>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm-tree</artifactId>
      <version>9.9.1</version>
      <optional>true</optional>
    </dependency>
  </dependencies>

  <build>
    <finalName>timerlab-agent</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>default-compile</id>
            <configuration>
              <excludes>
                <exclude>**/Agent.java</exclude>
              </excludes>
              <compilerArgs combine.children="append">
                <!-- Otherwise the first use of each concatenation would generate classes, on a thread of the program. -->
                <arg>-XDstringConcat=inline</arg>
              </compilerArgs>
            </configuration>
          </execution>
          <execution>
            <id>entry-points</id>
            <goals>
              <goal>compile</goal>
            </goals>
            <configuration>
              <release>8</release>
              <includes>
                <include>**/Agent.java</include>
              </includes>
              <compilerArgs combine.children="append">
                <arg>-Xlint:-options</arg>
              </compilerArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.11.0</version>
        <executions>
          <execution>
            <phase>prepare-package</phase>
            <goals>
              <goal>unpack-dependencies</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <includes>dev/timerlab/internal/recording/**,dev/timerlab/Deadlines.class,org/**</includes>
              <outputDirectory>${project.build.outputDirectory}/libraries</outputDirectory>
              <overWriteReleases>true</overWriteReleases>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <!-- The shaded jar replaces this one, and must not be shaded again. -->
          <forceCreation>true</forceCreation>
          <archive>
            <manifestEntries>
              <Premain-Class>dev.timerlab.agent.Agent</Premain-Class>
              <Agent-Class>dev.timerlab.agent.Agent</Agent-Class>
              <Can-Retransform-Classes>true</Can-Retransform-Classes>
            </manifestEntries>
          </archive>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <version>3.6.2</version>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <createDependencyReducedPom>false</createDependencyReducedPom>
              <artifactSet>
                <includes>
                  <include>dev.timerlab:timers-agent</include>
                </includes>
              </artifactSet>
              <relocations>
                <relocation>
                  <pattern>dev.timerlab.agent.hook.Bridge</pattern>
                  <shadedPattern>java.lang.TimerLabHooks</shadedPattern>
                </relocation>
              </relocations>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
