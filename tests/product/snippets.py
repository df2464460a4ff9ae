"""Code on which the shipped models' verdict is known. Every test of the product uses these."""

CRYPTIC = """\
function publishAll(topics, broker) {
  for (const t2 of topics) {
    if (t2.archived) {
      continue;
    }
    broker.open(t2.id);
    broker.publish(t2.title, t2.posts);
    broker.close(t2.id);
  }
}
"""
"""One error: ``t2`` at 2:14 should be ``topic``."""

CLEAN = CRYPTIC.replace("t2", "topic")

OTHER_CRYPTIC = """\
function notifyAll(users, mailer) {
  for (const u2 of users) {
    if (u2.banned) {
      continue;
    }
    mailer.prepare(u2.id);
    mailer.send(u2.email, u2.name);
    mailer.record(u2.id);
  }
}
"""
"""One error: ``u2`` should be ``user``."""

OTHER_CLEAN = OTHER_CRYPTIC.replace("u2", "user")

CLOSED = """\
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;

class Report {
    void save(File file, byte[] data) throws IOException {
        FileOutputStream out = new FileOutputStream(file);
        out.write(data);
        out.close();
    }
}
"""

UNCLOSED = CLOSED.replace("        out.close();\n", "")
"""One error: ``out`` on line 7 lacks ``close``."""

JAVA_CRYPTIC = """\
import java.util.List;

class Feed {
    void publishAll(List<Topic> topics, Broker broker) {
        for (Topic t2 : topics) {
            if (t2.isArchived()) {
                continue;
            }
            broker.open(t2.getId());
            broker.publish(t2.getTitle(), t2.getPosts());
            broker.close(t2.getId());
        }
    }
}
"""
"""One error: ``t2`` on line 5 should be ``topic``."""

NOTE = "// An edit that changes no finding.\n"
