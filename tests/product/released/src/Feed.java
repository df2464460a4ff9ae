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
