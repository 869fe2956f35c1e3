<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.weft</groupId>
    <artifactId>weft-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>weft-release</artifactId>
  <packaging>pom</packaging>
  <description>Packs cli/target/weft-VERSION.tar.gz. It is a module of its own because the Spark bridge is built after cli</description>

  <dependencies>
    <dependency>
      <groupId>dev.weft</groupId>
      <artifactId>weft-cli</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.weft</groupId>
      <artifactId>weft-cluster</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.weft</groupId>
      <artifactId>weft-spark</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <profiles>
    <profile>
      <id>archive</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <build>
        <plugins>
          <!-- As the launcher does for a checkout. -->
          <plugin>
            <artifactId>maven-antrun-plugin</artifactId>
            <version>3.1.0</version>
            <executions>
              <execution>
                <phase>prepare-package</phase>
                <goals>
                  <goal>run</goal>
                </goals>
                <configuration>
                  <target>
                    <copy file="${project.basedir}/../cli/target/weft.jar" todir="${project.build.directory}" overwrite="true"/>
                    <java classname="dev.weft.cli.startup.JarTuner" fork="true" failonerror="true">
                      <classpath location="${project.basedir}/../cli/target/weft.jar"/>
                      <arg file="${project.build.directory}/weft.jar"/>
                    </java>
                  </target>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <!-- ReleaseIT holds NOTICE to this list. -->
          <plugin>
            <artifactId>maven-dependency-plugin</artifactId>
            <version>3.11.0</version>
            <executions>
              <execution>
                <phase>prepare-package</phase>
                <goals>
                  <goal>list</goal>
                </goals>
                <configuration>
                  <includeScope>runtime</includeScope>
                  <!-- The cluster module leaves the second out. -->
                  <excludeGroupIds>dev.weft,com.hierynomus</excludeGroupIds>
                  <outputScope>false</outputScope>
                  <sort>true</sort>
                  <outputFile>${project.build.directory}/libraries.txt</outputFile>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-assembly-plugin</artifactId>
            <version>3.7.1</version>
            <executions>
              <execution>
                <phase>package</phase>
                <goals>
                  <goal>single</goal>
                </goals>
                <configuration>
                  <descriptors>
                    <descriptor>src/archive.xml</descriptor>
                  </descriptors>
                  <finalName>weft-${project.version}</finalName>
                  <appendAssemblyId>false</appendAssemblyId>
                  <attach>false</attach>
                  <outputDirectory>${project.basedir}/../cli/target</outputDirectory>
                  <tarLongFileMode>posix</tarLongFileMode>
                  <overrideUid>0</overrideUid>
                  <overrideGid>0</overrideGid>
                  <overrideUserName>root</overrideUserName>
                  <overrideGroupName>root</overrideGroupName>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
