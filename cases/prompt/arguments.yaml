purpose: The arguments of an earlier call keep every digit, character and key, in the order in which the model wrote them.
tools:
  - {name: send_payment, description: Pays an invoice., parameters: {type: object, properties: {}}}
turns:
  - history:
      - user: Settle the invoice that came in this morning.
      - assistant:
          - call: send_payment
            arguments:
              payee: "Zoë <Ltd> & \"Co\"\n  2nd \\ floor"
              amount: 123456.78
              limit: 1000000
              details: {urgent: true, memo: null, city: Łódź, shares: [0.1234567891, -7, 9007199254740993], bank: {}}
              draft: false
      - results: ['{"status": "sent", "fee": 0.50}']
    mirror: true
