function publishAll(messages, broker) {
  for (const m2 of messages) {
    if (m2.archived) {
      continue;
    }
    broker.open(m2.id);
    broker.publish(m2.title, m2.posts);
    broker.close(m2.id);
  }
}
