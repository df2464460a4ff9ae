import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

public class LineImporter {
    List<String> readEntries(BufferedReader reader) throws IOException {
        List<String> entries = new ArrayList<>();
        String q = reader.readLine();
        while (q != null) {
            if (!q.isBlank() && !q.startsWith("#")) {
                entries.add(q.trim());
            }
            q = reader.readLine();
        }
        return entries;
    }
}
