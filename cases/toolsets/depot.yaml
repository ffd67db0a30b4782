purpose: An MCP tool as pydantic writes it, with a `$ref` for each nested model and enum.
tools:
  - name: book_shipment
    description: Book the shipment of some parcels to one address.
    parameters:
      $defs:
        Address:
          properties:
            city: {title: City, type: string}
            floor: {title: Floor, type: integer}
          required: [city, floor]
          title: Address
          type: object
        Parcel:
          properties:
            fragile: {title: Fragile, type: boolean}
            grams: {exclusiveMinimum: 0, title: Grams, type: integer}
          required: [fragile, grams]
          title: Parcel
          type: object
        Speed: {enum: [standard, express], title: Speed, type: string}
      properties:
        address: {$ref: "#/$defs/Address"}
        parcels: {items: {$ref: "#/$defs/Parcel"}, title: Parcels, type: array}
        pickup:
          anyOf: [{$ref: "#/$defs/Address"}, {type: "null"}]
          default: null
        speed: {$ref: "#/$defs/Speed", default: standard}
      required: [address, parcels]
      title: book_shipmentArguments
      type: object
