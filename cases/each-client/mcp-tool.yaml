purpose: A call to an MCP tool as pydantic writes it keeps its nested values, which the schema gives by $ref.
client: ${client.shape}
stream: ${client.streams}
abridged: true
mcp: [depot]
turns:
  - user: Use ${client.book_shipment} of ${client.server} for an express shipment of one fragile 900 g parcel from floor 1 in Bern to floor 3 in Basel.
    model:
      - call: ${client.book_shipment}
        namespace: ${client.namespace}
        arguments:
          address: {city: Basel, floor: 3}
          parcels: [{fragile: true, grams: 900}]
          pickup: {city: Bern, floor: 1}
          speed: express
  - results: [The shipment is booked under the number 5518.]
    model:
      - text: It is booked, under the number 5518.
