package com.acme.shop.made.infrastructure;

import com.acme.shop.made.domain.Ticket;
import org.mapstruct.Mapper;

// MapStruct's implementation injects the helper into a field.
@Mapper(componentModel = "spring", uses = WireMapper.Labels.class)
public interface WireMapper {
    record Row(String title) {}

    class Labels {
        public String label(String text) { return text.trim(); }
    }

    Row toRow(Ticket ticket);
}
