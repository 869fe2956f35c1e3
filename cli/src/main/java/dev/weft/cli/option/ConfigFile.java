package dev.weft.cli.option;

import dev.weft.runtime.Reasons;
import dev.weft.runtime.ScriptError;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParserFactory;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.DefaultHandler;

/** SystemDS's tuning file. Its keys tune parts that Weft does not have, so it is only checked. */
final class ConfigFile {
    private static final String FORM = "write it as <root><sysds.key>value</sysds.key></root>";

    private ConfigFile() {}

    static void check(Path file, String name) {
        try (InputStream in = Files.newInputStream(file)) {
            SAXParserFactory factory = SAXParserFactory.newDefaultInstance();
            // An entity could name another file, or grow without bound.
            factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
            factory.newSAXParser().parse(in, new DefaultHandler());
        } catch (SAXParseException e) {
            throw new ScriptError(
                    name + ", line " + e.getLineNumber() + ": this is not a configuration file: " + e.getMessage(),
                    FORM);
        } catch (IOException e) {
            throw new ScriptError(
                    "cannot read " + name + ": " + Reasons.of(e), "correct the path after -config, or drop the option");
        } catch (ParserConfigurationException | SAXException e) {
            throw new IllegalStateException(e);
        }
    }
}
