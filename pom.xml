<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>dev.weft</groupId>
  <artifactId>weft-parent</artifactId>
  <version>0.1.0</version>
  <packaging>pom</packaging>

  <name>Weft</name>
  <description>A parallel-loop engine for the JVM</description>
  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0</url>
    </license>
  </licenses>

  <modules>
    <module>engine</module>
    <module>serialization</module>
    <module>actors</module>
    <module>testkit</module>
    <module>cluster</module>
    <module>cli</module>
    <module>spark-bridge</module>
    <module>release</module>
    <module>tests</module>
    <module>extension-tests</module>
  </modules>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <maven.compiler.source>17</maven.compiler.source>
    <maven.compiler.target>17</maven.compiler.target>
    <antlr.version>4.13.2</antlr.version>
    <pekko.version>1.7.0</pekko.version>
    <slf4j.version>2.0.20</slf4j.version>
    <!-- A module with a public API turns its Javadoc on, and names the sources of that API. -->
    <maven.javadoc.skip>true</maven.javadoc.skip>
    <javadoc.sources>**/*.java</javadoc.sources>
    <!-- Where an optional module puts its jars. The launcher names a folder of its own, and has weft.jar already. -->
    <module.folder>${project.build.directory}/module</module.folder>
    <command.skip>false</command.skip>
    <!-- Failsafe does not heed -DskipTests by itself. -->
    <skipTests>false</skipTests>
    <skipITs>${skipTests}</skipITs>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>org.junit</groupId>
        <artifactId>junit-bom</artifactId>
        <version>5.14.5</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
      <dependency>
        <groupId>org.apache.commons</groupId>
        <artifactId>commons-rng-bom</artifactId>
        <version>1.7</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
      <dependency>
        <groupId>org.slf4j</groupId>
        <artifactId>slf4j-api</artifactId>
        <version>${slf4j.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>1.0.1</version>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <version>3.27.7</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
      <version>1.9.3</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.5.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-install-plugin</artifactId>
        <version>3.2.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <version>3.5.1</version>
        <configuration>
          <archive>
            <manifest>
              <addDefaultImplementationEntries>true</addDefaultImplementationEntries>
            </manifest>
          </archive>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.16.0</version>
        <configuration>
          <compilerArgs>
            <arg>--add-modules=jdk.incubator.vector</arg>
            <!-- Linking each concatenation at run time would slow start-up. -->
            <arg>-XDstringConcat=inline</arg>
          </compilerArgs>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.6.1</version>
        <configuration>
          <argLine>--add-modules=jdk.incubator.vector -Xmx2g</argLine>
        </configuration>
      </plugin>
      <!--
        Format everything:  mvn spotless:apply
        Only some files:    mvn spotless:apply -DspotlessFiles='.*/io/.*,.*/Span.java'  (regexes on whole paths)
      -->
      <plugin>
        <groupId>com.diffplug.spotless</groupId>
        <artifactId>spotless-maven-plugin</artifactId>
        <version>3.11.0</version>
        <configuration>
          <java>
            <includes>
              <include>src/*/java/**/*.java</include>
              <include>examples/*/src/*/java/**/*.java</include>
            </includes>
            <palantirJavaFormat>
              <version>2.103.0</version>
            </palantirJavaFormat>
          </java>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- The JMH benchmarks, which ordinary builds leave out. -->
    <profile>
      <id>bench</id>
      <modules>
        <module>bench</module>
      </modules>
    </profile>
    <!-- The jars of sources and Javadoc. -Dquick leaves them out. -->
    <profile>
      <id>documented</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-source-plugin</artifactId>
            <version>3.4.0</version>
            <executions>
              <execution>
                <goals>
                  <goal>jar-no-fork</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-javadoc-plugin</artifactId>
            <version>3.12.0</version>
            <configuration>
              <sourceFileIncludes>
                <include>${javadoc.sources}</include>
              </sourceFileIncludes>
              <doclint>all,-missing</doclint>
              <detectOfflineLinks>false</detectOfflineLinks>
              <quiet>true</quiet>
            </configuration>
            <executions>
              <execution>
                <goals>
                  <goal>jar</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
    <!-- The formatter's check, Error Prone and NullAway. -Dquick leaves them out. -->
    <profile>
      <id>checks</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <properties>
        <!--
          Warnings become errors by name: -Werror would trip on javac 17's notice about the incubating Vector API.
          Those turned off object to what is meant here: arrays in records, tables indexed by an enum, rows and columns
          swapped in a transpose, identity maps declared as Map, and a Javadoc that has only tags.
        -->
        <errorprone>
          -Xplugin:ErrorProne -XepExcludedPaths:.*/generated-sources/.* -XepOpt:NullAway:OnlyNullMarked=true
          -Xep:ArgumentSelectionDefectChecker:OFF -Xep:ArrayRecordComponent:OFF -Xep:EnumOrdinal:OFF
          -Xep:IdentityHashMapUsage:OFF -Xep:MissingSummary:OFF
          -Xep:AlmostJavadoc:ERROR -Xep:BadImport:ERROR -Xep:ByteBufferBackingArray:ERROR
          -Xep:CatchAndPrintStackTrace:ERROR -Xep:ClassCanBeStatic:ERROR -Xep:DefaultCharset:ERROR
          -Xep:DoubleCheckedLocking:ERROR -Xep:EmptyCatch:ERROR -Xep:EqualsIncompatibleType:ERROR
          -Xep:FallThrough:ERROR -Xep:Finally:ERROR -Xep:FutureReturnValueIgnored:ERROR -Xep:HidingField:ERROR
          -Xep:InconsistentHashCode:ERROR -Xep:IntLongMath:ERROR -Xep:InvalidLink:ERROR -Xep:InvalidParam:ERROR
          -Xep:LockNotBeforeTry:ERROR -Xep:LongFloatConversion:ERROR -Xep:MissingCasesInEnumSwitch:ERROR
          -Xep:MissingOverride:ERROR -Xep:MutablePublicArray:ERROR -Xep:NarrowCalculation:ERROR
          -Xep:NarrowingCompoundAssignment:ERROR -Xep:NonAtomicVolatileUpdate:ERROR -Xep:ObjectToString:ERROR
          -Xep:OperatorPrecedence:ERROR -Xep:StaticAssignmentInConstructor:ERROR -Xep:StreamResourceLeak:ERROR
          -Xep:StringCaseLocaleUsage:ERROR -Xep:SynchronizeOnNonFinalField:ERROR
          -Xep:UnsynchronizedOverridesSynchronized:ERROR -Xep:UnusedMethod:ERROR -Xep:UnusedNestedClass:ERROR
          -Xep:UnusedVariable:ERROR -Xep:WaitNotInLoop:ERROR
        </errorprone>
      </properties>
      <build>
        <plugins>
          <!-- The checks run inside javac, which would skip the classes that a quick build has left. -->
          <plugin>
            <artifactId>maven-clean-plugin</artifactId>
            <version>3.5.0</version>
            <executions>
              <execution>
                <phase>initialize</phase>
                <goals>
                  <goal>clean</goal>
                </goals>
                <configuration>
                  <excludeDefaultDirectories>true</excludeDefaultDirectories>
                  <filesets>
                    <fileset>
                      <directory>${project.build.outputDirectory}</directory>
                    </fileset>
                    <fileset>
                      <directory>${project.build.testOutputDirectory}</directory>
                    </fileset>
                  </filesets>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <annotationProcessorPaths>
                <path>
                  <groupId>com.google.errorprone</groupId>
                  <artifactId>error_prone_core</artifactId>
                  <version>2.42.0</version>
                </path>
                <path>
                  <groupId>com.uber.nullaway</groupId>
                  <artifactId>nullaway</artifactId>
                  <version>0.14.4</version>
                </path>
              </annotationProcessorPaths>
              <compilerArgs combine.children="append">
                <arg>-XDcompilePolicy=simple</arg>
                <arg>--should-stop=ifError=FLOW</arg>
              </compilerArgs>
            </configuration>
            <executions>
              <execution>
                <id>default-compile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>${errorprone} -Xep:NullAway:ERROR</arg>
                  </compilerArgs>
                </configuration>
              </execution>
              <execution>
                <id>default-testCompile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>${errorprone} -Xep:NullAway:OFF</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <groupId>com.diffplug.spotless</groupId>
            <artifactId>spotless-maven-plugin</artifactId>
            <executions>
              <execution>
                <goals>
                  <goal>check</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
