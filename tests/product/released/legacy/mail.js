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
