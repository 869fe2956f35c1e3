package dev.weft.cli.module;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.InputStream;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SparkLoaderTest {
    private static final ClassLoader WEFT = SparkLoader.class.getClassLoader();

    @TempDir
    Path installed;

    private SparkLoader withACopyOf(String resource) throws Exception {
        Files.createDirectories(installed.resolve(resource).getParent());
        try (InputStream wefts = WEFT.getResourceAsStream(resource)) {
            Files.copy(wefts, installed.resolve(resource));
        }
        return new SparkLoader(new URL[] {installed.toUri().toURL()}, WEFT);
    }

    @ParameterizedTest
    @CsvSource({
        "scala.Option, true",
        "com.fasterxml.jackson.core.JsonFactory, true",
        "org.antlr.v4.runtime.Token, true",
        "com.typesafe.config.Config, false",
        "dev.weft.runtime.ScriptError, false",
        "javax.transaction.xa.Xid, false"
    })
    void sparkGetsItsOwnCopyUnlessTheClassIsShared(String name, boolean own) throws Exception {
        try (SparkLoader loader = withACopyOf(name.replace('.', '/') + ".class")) {
            assertThat(loader.loadClass(name).getClassLoader())
                    .isSameAs(own ? loader : WEFT.loadClass(name).getClassLoader());
        }
    }

    @Test
    void scalaFindsItsOwnVersion() throws Exception {
        try (SparkLoader loader = withACopyOf("library.properties")) {
            assertThat(Path.of(loader.getResource("library.properties").toURI()))
                    .hasParent(installed);
        }
    }
}
