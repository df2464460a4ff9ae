import java.util.Map;

class ReadingMap {
    void fill(Map<String, Object> fields, Reading reading) {
        fields.put("voltage", reading.getVoltage());
        fields.put("current", reading.getCurrent());
        fields.put("frequency", reading.getCurrent()); // expect: wrong-reference
        fields.put("phase", reading.getPhase());
    }
}
