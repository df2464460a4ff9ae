class Taxes {
    void record(int amount) {
        Ledger ledger = Books.ledger();
        ledger.post(amount);
        ledger.settle();
    }
}
