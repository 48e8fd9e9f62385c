package elekto.tools.config;

import static elekto.tools.config.Failures.assertFailure;
import static org.assertj.core.api.Assertions.assertThat;

import elekto.tools.support.ServerLaunch;
import elekto.tools.support.ServerProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

class TextFilesTest extends Folders {
  private static final int EDITS = 150;

  /** Appends to the file, when it is told to begin. */
  static final class Appender {
    public static void main(String[] args) throws IOException {
      System.out.println("ready");
      System.in.read();
      for (int i = 0; i < EDITS; i++) {
        TextFiles.edit(Path.of(args[0]), text -> text + "x");
      }
    }
  }

  private static ServerProcess appender(Path file) {
    ServerProcess process = ServerLaunch.with(file).mainClass(Appender.class).start();
    assertThat(process.readLine()).isEqualTo("ready");
    return process;
  }

  @Test
  void processesThatEditAtOnceLoseNothingAndLeaveNothing() {
    Path file = project.resolve("shared.txt");
    List<ServerProcess> writers = Stream.generate(() -> appender(file)).limit(3).toList();
    writers.forEach(writer -> writer.send(""));

    assertThat(writers).allSatisfy(writer -> assertThat(writer.finish().stderr()).isEmpty());
    assertThat(TextFiles.read(file)).hasSize(3 * EDITS);
    assertThat(project.toFile().list()).containsExactly("shared.txt");
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Windows has no POSIX permissions")
  void aSharedFileKeepsItsPermissionsAndALinkItsPlace() throws IOException {
    var forTheTeam = PosixFilePermissions.fromString("rw-rw-r--");
    Path file = Files.setPosixFilePermissions(write("~/team.txt", "a"), forTheTeam);
    Path link = Files.createSymbolicLink(project.resolve("link.txt"), file);

    TextFiles.editShared(link, text -> text + "b");

    assertThat(file).hasContent("ab");
    assertThat(Files.getPosixFilePermissions(file)).isEqualTo(forTheTeam);
    Files.delete(file);
    assertFailure(() -> TextFiles.editShared(link, text -> "c")).contains("cannot be written");
    assertThat(link).isSymbolicLink();
  }
}
