class Tips {
    void record(int amount) {
        Ledger ledger = Books.ledger();
        ledger.post(amount);
    }
}
