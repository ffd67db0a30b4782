purpose: A limit of one token, as health checks send it, gives a well-formed cut answer.
apis: [chat, messages]
turns:
  - user: Recite the first ten letters of the Greek alphabet.
    request: {max_tokens: 1}
    model:
      - text: Alpha, beta, gamma, delta, epsilon, zeta, eta, theta, iota, kappa.
    expect: {answer: cut}
